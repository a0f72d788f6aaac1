package org.motewatch.gateway.daemon;

import static org.motewatch.protocol.time.Micros.MINUTE;
import static org.motewatch.protocol.time.Micros.NEVER;
import static org.motewatch.protocol.time.Micros.SECOND;

import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.function.BooleanSupplier;
import java.util.function.LongSupplier;
import org.motewatch.gateway.views.Cells;
import org.motewatch.profiles.port.Daemons;
import org.motewatch.protocol.time.Micros;
import org.tinylog.Logger;

/** The gateway's time. It starts from the wall clock, and never goes back, even across restarts. */
final class GatewayClock {
  private static final long NOTICED = 2 * SECOND;

  /** A wall clock must stay ahead for this long before it is believed. */
  private static final long CONVINCING = 30 * SECOND;

  private static final long LONGEST_WAIT_FOR_SYNC = 3 * MINUTE;

  private final LongSupplier wall;
  private final LongSupplier elapsed;
  private final double speed;
  private long offset;
  private long aheadSince = NEVER;

  /** Starts at {@code start}, and runs {@code speed} times as fast as {@code elapsed}. */
  GatewayClock(long start, double speed, LongSupplier wall, LongSupplier elapsed) {
    long origin = elapsed.getAsLong();
    this.wall = wall;
    this.elapsed = () -> elapsed.getAsLong() - origin;
    this.speed = speed;
    this.offset = start;
  }

  /** It starts at {@code start}, unless the database has seen a later time. */
  static GatewayClock goingOnFrom(long stored, long start, double speed) {
    if (stored > start + MINUTE) {
      Logger.warn(
          "the clock is behind the database, so the gateway goes on from {}", Cells.time(stored));
    }
    return new GatewayClock(Math.max(start, stored), speed, GatewayClock::wall, Daemons::micros);
  }

  static long wall() {
    return Micros.of(Instant.now());
  }

  /**
   * A board with no clock chip boots at a stale time. Where systemd keeps the time, this waits a
   * while for it to be set. Nodes hold their news meanwhile, and would misdate it otherwise.
   */
  static void awaitSync(Path timesync, BooleanSupplier cancelled) throws InterruptedException {
    BooleanSupplier isSet =
        () -> !Files.isDirectory(timesync) || Files.exists(timesync.resolve("synchronized"));
    if (!isSet.getAsBoolean()) {
      Logger.info("waiting up to 3 minutes for the clock to be set");
    }
    long giveUp = Daemons.micros() + LONGEST_WAIT_FOR_SYNC;
    while (!isSet.getAsBoolean() && !cancelled.getAsBoolean() && Daemons.micros() < giveUp) {
      Thread.sleep(200);
    }
  }

  long now() {
    return offset + (long) (speed * (double) elapsed.getAsLong());
  }

  /** Real time from now until then. */
  long until(long time) {
    return (long) Math.ceil(((double) time - (double) now()) / speed);
  }

  /** Follows a wall clock that was set forward, and says whether it did. */
  boolean catchUp() {
    long ahead = wall.getAsLong() - now();
    aheadSince = ahead < NOTICED ? NEVER : Math.min(aheadSince, elapsed.getAsLong());
    if (elapsed.getAsLong() - CONVINCING < aheadSince) {
      return false;
    }
    offset += ahead;
    aheadSince = NEVER;
    return true;
  }
}
