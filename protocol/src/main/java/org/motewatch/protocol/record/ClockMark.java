package org.motewatch.protocol.record;

/** Says that the gateway's clock showed {@code time} at the node's {@code tick}. */
public record ClockMark(Origin origin, long tick, long time) implements NodeRecord {}
