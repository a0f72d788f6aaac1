package org.motewatch.protocol.record;

/** One piece of news about one channel. */
public sealed interface Item {
  int channel();

  long tick();

  /**
   * A standing range: it encloses every reading from {@code tick} until it is replaced or ended,
   * except those sent as {@link Exact}.
   *
   * @param slope counts in {@link #SLOPE_PERIODS} periods
   */
  record Range(int channel, long tick, long low, long width, long slope) implements Item {
    public static final int SLOPE_PERIODS = 64;

    /** How far both edges have moved by {@code laterTick}. */
    public double shift(long laterTick, long period) {
      return (double) slope * (double) (laterTick - tick) / (double) (SLOPE_PERIODS * period);
    }
  }

  /** The standing range ends with the reading at {@code tick}; no reading has followed it. */
  record End(int channel, long tick) implements Item {}

  /** One reading, to the channel's resolution. */
  record Exact(int channel, long tick, long value, Mark mark) implements Item {}

  /**
   * A lasting new level, first read at {@code tick}.
   *
   * @param periods since the last reading on the old level
   */
  record Step(int channel, long tick, long size, long periods) implements Item {}

  /**
   * The channel has been in this condition since {@code tick}.
   *
   * @param measure when repeating, the smallest change that the sensor makes; when noisy, the usual
   *     size of the noise; otherwise 0
   */
  record State(int channel, long tick, Condition condition, long measure) implements Item {}
}
