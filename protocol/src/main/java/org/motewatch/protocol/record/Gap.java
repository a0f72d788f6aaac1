package org.motewatch.protocol.record;

/**
 * The node's outbox was full, so it kept nothing of the readings from {@code from} until just
 * before {@code tick}. All its standing ranges end where the gap begins.
 */
public record Gap(Origin origin, long from, long tick) implements NodeRecord {}
