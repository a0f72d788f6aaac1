package org.motewatch.protocol.record;

/**
 * The identity of a record. Receiving the same one twice changes nothing.
 *
 * @param node the number that the site's plan gave the node
 * @param boot 16 bits that differ from one start of the node to the next
 * @param sequence counts the boot's records from 0
 */
public record Origin(int node, int boot, long sequence) {}
