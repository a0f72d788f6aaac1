package org.motewatch.gateway.core.receive;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import org.motewatch.gateway.core.snapshot.StateIo;

/** The sequence numbers that a boot has stopped waiting for. Should they come, they are news. */
final class Abandoned {
  private static final int MOST_RUNS = 64;

  /** Each run from its key until just before its value. */
  private final NavigableMap<Long, Long> runs = new TreeMap<>();

  void add(long from, long until) {
    if (from < until) {
      runs.put(from, until);
    }
    if (runs.size() > MOST_RUNS) {
      runs.pollFirstEntry();
    }
  }

  /** Whether it was among them. */
  boolean remove(long sequence) {
    Map.Entry<Long, Long> run = runs.floorEntry(sequence);
    if (run == null || sequence >= run.getValue()) {
      return false;
    }
    runs.remove(run.getKey());
    add(run.getKey(), sequence);
    add(sequence + 1, run.getValue());
    return true;
  }

  void transfer(StateIo io) {
    List<Map.Entry<Long, Long>> all = new ArrayList<>(runs.entrySet());
    io.each(
        all,
        () -> Map.entry(0L, 0L),
        run -> Map.entry(io.i64(run.getKey()), io.i64(run.getValue())));
    all.forEach(run -> runs.put(run.getKey(), run.getValue()));
  }
}
