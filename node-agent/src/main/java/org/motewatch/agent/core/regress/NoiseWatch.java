package org.motewatch.agent.core.regress;

import org.motewatch.agent.core.screen.Screen;
import org.motewatch.protocol.record.Mark;

/**
 * Notices a burst of noise by its zigzags: readings above or below both of their neighbours. A ramp
 * or a step has none, and spikes among steady readings are left out, so neither passes for noise.
 */
final class NoiseWatch {
  private static final int RECENT = 12;
  private static final int RECENT_BITS = (1 << (RECENT - 2)) - 1;
  private static final int ZIGZAGS_TO_START = 4;
  private static final int CALM_TO_END = 12;
  private static final double LARGE_IN_NOTABLES = 0.6;
  private static final double LARGE_IN_USUALS = 6;
  private static final int MEMORY = 128;
  private static final int MEMORY_IN_NOISE = 8192;
  private static final int LEARNING_READINGS = 32;

  /** With this many spikes in the last 32 readings, there is no line left to speak of. */
  private static final int OVERWHELMING_SPIKES = 28;

  private static final int MANY_SPIKES = 8;
  private static final int PAIRS = 16;
  private static final int STEADY_TO_END = 5;
  private static final double STEADY_IN_CHANGES = 14;
  private static final double STEADY_IN_USUALS = 8;
  private static final double COARSE_IN_QUANTA = 10;
  private static final double GARBAGE_IN_THRESHOLDS = 4;

  private final Screen screen;
  private final long[] recentTicks = new long[RECENT];
  private double older = Double.NaN;
  private double middle = Double.NaN;
  private long readings;
  private int largeZigzags;
  private int middlingZigzags;
  private int spikes;
  private int steadyPairs;
  private int calm;
  private int heldFor;
  private double usual;
  private double lastValue = Double.NaN;
  private double recentChange;
  private double size;
  private boolean noisy;
  private long since;

  NoiseWatch(Screen screen) {
    this.screen = screen;
  }

  boolean isNoisy() {
    return noisy;
  }

  /** When the noise began, or ended. */
  long since() {
    return since;
  }

  /** The size of the recent large zigzags. */
  double size() {
    return size;
  }

  void observe(Reading reading) {
    notePair(reading.value());
    spikes = spikes << 1 | (reading.mark() == Mark.SPIKE ? 1 : 0);
    if (reading.mark() == Mark.NONE) {
      observeSound(reading);
    } else if (!noisy && Integer.bitCount(spikes) >= OVERWHELMING_SPIKES) {
      size = Math.max(size, 4 * screen.notable());
      start(reading.tick());
    }
  }

  private void observeSound(Reading reading) {
    if (screen.profile().held() && !noisy && reading.value() == middle) {
      // Turns with such a rest between them are no zigzag.
      if (++heldFor == CALM_TO_END) {
        largeZigzags = 0;
        middlingZigzags = 0;
      }
      return;
    }
    heldFor = 0;
    double up = middle - older;
    double down = middle - reading.value();
    double zigzag = up * down > 0 ? Math.min(Math.abs(up), Math.abs(down)) : 0;
    older = middle;
    middle = reading.value();
    recentTicks[(int) (readings++ % RECENT)] = reading.tick();

    double threshold =
        Math.max(
            Math.max(LARGE_IN_NOTABLES * screen.notable(), 1.5 * screen.quantum()),
            LARGE_IN_USUALS * usual);
    boolean large = zigzag > threshold;
    boolean amongSpikes = Integer.bitCount(spikes & RECENT_BITS) >= ZIGZAGS_TO_START - 1;
    // Among spikes, only the readings that happen to lie near the line are seen here.
    boolean middling =
        zigzag > (amongSpikes && !noisy ? Math.max(threshold / 4, 4 * usual) : 0.6 * threshold);
    largeZigzags = (largeZigzags << 1 | (large ? 1 : 0)) & RECENT_BITS;
    middlingZigzags = (middlingZigzags << 1 | (middling ? 1 : 0)) & RECENT_BITS;
    if (middling) {
      size += (zigzag - size) / (noisy ? 6 : Integer.bitCount(middlingZigzags));
    }
    calm = middling ? 0 : calm + 1;
    if (readings <= LEARNING_READINGS) {
      usual += (zigzag - usual) / (double) readings;
    } else {
      usual += (Math.min(zigzag, threshold) - usual) / (noisy ? MEMORY_IN_NOISE : MEMORY);
    }

    boolean wasGarbage =
        steadyAmongLast(PAIRS) >= STEADY_TO_END && size > GARBAGE_IN_THRESHOLDS * threshold;
    boolean isGarbage = steadyAmongLast(RECENT) >= 2 && Integer.bitCount(spikes) >= MANY_SPIKES;
    if (noisy && (calm >= CALM_TO_END || wasGarbage)) {
      noisy = false;
      spikes = 0;
      largeZigzags = 0;
      middlingZigzags = 0;
      since = tickOf(CALM_TO_END - 2);
    } else if (!noisy && readings > LEARNING_READINGS && isBurst() && !isGarbage) {
      start(tickOf(Integer.SIZE - Integer.numberOfLeadingZeros(middlingZigzags)));
    }
  }

  /** Garbage leaves pairs of readings as close as they ever were, and noise does not. */
  private void notePair(double value) {
    double change = Math.abs(value - lastValue);
    lastValue = value;
    if (Double.isNaN(change)) {
      return;
    }
    recentChange += (change - recentChange) / PAIRS;
    boolean steady =
        change
                < Math.min(
                    recentChange / STEADY_IN_CHANGES,
                    STEADY_IN_USUALS * usual + 1.5 * screen.quantum())
            && recentChange > COARSE_IN_QUANTA * screen.quantum()
            && !screen.profile().restsAt(value);
    steadyPairs = steadyPairs << 1 | (steady ? 1 : 0);
  }

  private int steadyAmongLast(int pairs) {
    return Integer.bitCount(steadyPairs & ((1 << pairs) - 1));
  }

  /** Strong noise is partly taken for spikes, but unlike garbage it leaves no steady readings. */
  private boolean isBurst() {
    int large = Integer.bitCount(largeZigzags);
    return large >= ZIGZAGS_TO_START
        || (Integer.bitCount(middlingZigzags) >= ZIGZAGS_TO_START
            && large + Integer.bitCount(spikes & RECENT_BITS) >= ZIGZAGS_TO_START);
  }

  private void start(long tick) {
    size = Math.max(size, Integer.bitCount(spikes & RECENT_BITS) > 2 ? 1.5 * screen.notable() : 0);
    noisy = true;
    calm = 0;
    steadyPairs = 0;
    since = tick;
  }

  private long tickOf(int readingsAgo) {
    return recentTicks[(int) (Math.max(0, readings - 1 - readingsAgo) % RECENT)];
  }
}
