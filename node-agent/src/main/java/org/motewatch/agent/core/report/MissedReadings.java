package org.motewatch.agent.core.report;

import java.util.ArrayDeque;
import java.util.Deque;

/**
 * Tells a sensor that is lost from one that often misses a reading, as a DHT22 does. One that has
 * been reliable is lost at its third miss in a row.
 */
final class MissedReadings {
  private static final int LEAST_MISSES = 3;

  /** So many runs of misses, within so many samples, are the sensor's habit. */
  private static final int HABIT_RUNS = 3;

  private static final int REMEMBERED_SAMPLES = 256;
  private static final int REMEMBERED_RUNS = 16;

  private record Run(long endedAt, long misses) {}

  private final Deque<Run> runs = new ArrayDeque<>();
  private final long mostMisses;
  private long samples;
  private long misses;

  /** No habit excuses more than {@code mostMisses}. */
  MissedReadings(long mostMisses) {
    this.mostMisses = mostMisses;
  }

  void read() {
    samples++;
    if (misses > 0) {
      runs.add(new Run(samples, misses));
      misses = 0;
    }
    while (!runs.isEmpty()
        && (runs.size() > REMEMBERED_RUNS
            || samples - runs.element().endedAt() > REMEMBERED_SAMPLES)) {
      runs.remove();
    }
  }

  /** Returns whether the sensor now counts as lost. */
  boolean miss() {
    samples++;
    return ++misses >= LEAST_MISSES && misses >= Math.min(mostMisses, excusedByHabit());
  }

  /** Chance seldom makes a run several times as long as the usual ones. */
  private long excusedByHabit() {
    long[] lengths = runs.stream().mapToLong(Run::misses).sorted().toArray();
    return lengths.length < HABIT_RUNS ? 0 : 4 * lengths[lengths.length - HABIT_RUNS] + 3;
  }
}
