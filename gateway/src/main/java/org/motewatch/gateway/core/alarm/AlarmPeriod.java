package org.motewatch.gateway.core.alarm;

import java.util.ArrayList;
import java.util.List;

/** One alarm: the stretches of readings that belong to it, through any number of boots. */
final class AlarmPeriod {
  final List<Stretch> stretches = new ArrayList<>();
  boolean open = true;

  /** Whether it ended because its limit was removed. */
  boolean removed;

  /** The first stretch must have had a reading past the limit. */
  AlarmPeriod(Stretch first) {
    stretches.add(first);
  }

  Stretch first() {
    return stretches.get(0);
  }

  long start() {
    return first().since();
  }

  long lastPast() {
    return stretches.stream()
        .filter(Stretch::wasPast)
        .mapToLong(Stretch::lastPast)
        .max()
        .orElseThrow();
  }

  double worst() {
    double sign = first().status.limit().above() ? 1 : -1;
    return sign
        * stretches.stream()
            .filter(Stretch::wasPast)
            .mapToDouble(one -> sign * one.worst())
            .max()
            .orElseThrow();
  }
}
