package org.motewatch.protocol.record;

/**
 * How a node is. All but {@code restarts} count from its boot.
 *
 * @param droppedWindows whose news was given up because the outbox was full
 * @param refusedFrames those that point to a wrong key or an intruder
 */
public record Health(
    Origin origin, long restarts, long droppedWindows, long sensorErrors, long refusedFrames)
    implements NodeRecord {}
