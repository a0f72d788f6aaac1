package org.motewatch.protocol.time;

import java.time.Instant;

/** Every time and duration in Motewatch is a {@code long} of microseconds. */
public final class Micros {
  public static final long MILLISECOND = 1_000;
  public static final long SECOND = 1_000 * MILLISECOND;
  public static final long MINUTE = 60 * SECOND;
  public static final long HOUR = 60 * MINUTE;
  public static final long DAY = 24 * HOUR;

  /** Later than every real time. */
  public static final long NEVER = Long.MAX_VALUE;

  private Micros() {}

  public static long of(Instant instant) {
    return instant.getEpochSecond() * SECOND + instant.getNano() / 1_000;
  }

  public static Instant toInstant(long time) {
    return Instant.ofEpochSecond(Math.floorDiv(time, SECOND), Math.floorMod(time, SECOND) * 1_000);
  }

  /** The greatest multiple of {@code unit} that is not after {@code time}. */
  public static long floor(long time, long unit) {
    return Math.floorDiv(time, unit) * unit;
  }
}
