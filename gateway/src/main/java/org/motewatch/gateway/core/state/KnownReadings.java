package org.motewatch.gateway.core.state;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.motewatch.gateway.core.snapshot.StateIo;

/**
 * The readings that a channel's last few reports carried, for a reason to quote. No verdict depends
 * on them, since older agents send none.
 */
public final class KnownReadings {
  /** More reports than there are windows by which an onset can be backdated. */
  private static final int KEPT = 6;

  /** A value that the sensor gave, and when. */
  public record Reading(long time, double value) {}

  /** Oldest first. */
  private final ArrayList<Reading> readings = new ArrayList<>(0);

  /** Oldest first. */
  public List<Reading> all() {
    return readings;
  }

  public Optional<Reading> lastBefore(long time) {
    return readings.stream().filter(reading -> reading.time() < time).reduce((a, b) -> b);
  }

  /** The last reading before {@code onset} stays, as the one that a change is measured from. */
  void add(Reading reading, long onset) {
    if (!readings.isEmpty() && reading.time() <= readings.get(readings.size() - 1).time()) {
      return;
    }
    if (readings.size() == KEPT) {
      readings.remove(readings.get(0).time() < onset && readings.get(1).time() >= onset ? 1 : 0);
    }
    readings.add(reading);
  }

  /** Its node has since marked it, so it says nothing of the channel's level. */
  void forget(long time) {
    readings.removeIf(reading -> reading.time() == time);
  }

  void transfer(StateIo io) {
    io.each(
        readings,
        () -> new Reading(0, 0),
        reading -> new Reading(io.i64(reading.time()), io.f64(reading.value())));
  }
}
