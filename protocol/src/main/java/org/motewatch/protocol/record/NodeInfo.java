package org.motewatch.protocol.record;

/**
 * The first record of a boot. One {@link ChannelInfo} for each channel follows it.
 *
 * @param period between samples
 * @param heartbeat the longest time between reports
 */
public record NodeInfo(Origin origin, String name, long period, long heartbeat, int channels)
    implements NodeRecord {}
