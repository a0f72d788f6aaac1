package org.motewatch.gateway.core.alarm;

import java.util.ArrayList;
import java.util.List;
import org.motewatch.gateway.core.snapshot.StateIo;

/**
 * The recent faults of one channel. A suspect sensor changes an alarm's wording, never the alarm.
 */
final class SensorFaults {
  private record Fault(long incident, long start, long end) {}

  private final List<Fault> faults = new ArrayList<>(0);

  void put(long incident, long start, long end) {
    remove(incident);
    faults.add(new Fault(incident, start, end));
  }

  boolean remove(long incident) {
    return faults.removeIf(fault -> fault.incident() == incident);
  }

  boolean touch(long from, long to) {
    return faults.stream().anyMatch(fault -> fault.start() <= to && fault.end() >= from);
  }

  /** Moves those that ended before this time to the result. */
  SensorFaults takeBefore(long time) {
    SensorFaults old = new SensorFaults();
    faults.stream().filter(fault -> fault.end() < time).forEach(old.faults::add);
    faults.removeAll(old.faults);
    return old;
  }

  boolean isEmpty() {
    return faults.isEmpty();
  }

  void transfer(StateIo io) {
    io.each(
        faults,
        () -> new Fault(0, 0, 0),
        one -> new Fault(io.i64(one.incident()), io.i64(one.start()), io.i64(one.end())));
  }
}
