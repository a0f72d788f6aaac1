package org.motewatch.protocol.record;

/**
 * The identity of a record. Receiving the same one twice changes nothing.
 *
 * @param node the number that the site's plan gave the node
 * @param boot drawn at random at each start, since a count would repeat on a card that is restored
 * @param sequence counts the boot's records from 0
 */
public record Origin(int node, int boot, long sequence) {}
