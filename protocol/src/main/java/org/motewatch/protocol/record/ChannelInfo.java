package org.motewatch.protocol.record;

/**
 * Describes one channel of a node.
 *
 * @param decimals one count is 10 to the power of minus this
 * @param tolerance in counts; 0 where the node learns it
 */
public record ChannelInfo(Origin origin, int channel, String name, int decimals, long tolerance)
    implements NodeRecord {
  public static final int MAX_DECIMALS = 12;

  /** Counts in one unit of a channel with so many decimals. */
  public static double countsPerUnit(int decimals) {
    return StrictMath.pow(10, decimals);
  }
}
