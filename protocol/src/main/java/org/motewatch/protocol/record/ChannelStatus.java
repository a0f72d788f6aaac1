package org.motewatch.protocol.record;

import java.util.List;

/**
 * Where one channel stands: its sensor, its latest value and its limits. It can be understood with
 * no other record, since an alarm must get through whatever else was lost.
 *
 * @param tick of the latest sample
 * @param name empty where the boot's description has to give it
 * @param notable the change that matters, in counts
 * @param readTick when the sensor gave {@code value}; {@code tick} unless the source is READ
 * @param urgent whether it overtakes routine records
 * @param second the gateway's time at {@code tick} in whole seconds, rounded up, as far as the node
 *     knows it; else 0. It dates the status while the boot's clock mark is missing.
 * @param limitCount how many limits the channel has; a record that was split holds only some
 */
public record ChannelStatus(
    Origin origin,
    long tick,
    int channel,
    String name,
    int decimals,
    long notable,
    Source source,
    long readTick,
    long value,
    boolean urgent,
    long second,
    int limitCount,
    List<LimitStatus> limits)
    implements NodeRecord {
  /** With a longer name, a record might have no room for a limit. */
  public static final int MAX_NAME_BYTES = 64;

  public static final long MAX_SECOND = 0xFFFFFFFFL;

  /** Where the value comes from. */
  public enum Source {
    READ,
    /** It was kept for the sensor, as by a broker, and nobody knows when it was read. */
    RETAINED,
    /** The sensor gives no readings, so there is no value. */
    LOST
  }

  public ChannelStatus {
    limits = List.copyOf(limits);
  }

  public ChannelStatus part(Origin ownOrigin, List<LimitStatus> some) {
    return new ChannelStatus(
        ownOrigin,
        tick,
        channel,
        name,
        decimals,
        notable,
        source,
        readTick,
        value,
        urgent,
        second,
        limitCount,
        some);
  }
}
