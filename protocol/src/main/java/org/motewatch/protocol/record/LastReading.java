package org.motewatch.protocol.record;

/** The latest value that a channel's sensor gave, in counts, and when it gave it. */
public record LastReading(int channel, long tick, long value) {}
