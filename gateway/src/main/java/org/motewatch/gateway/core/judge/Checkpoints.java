package org.motewatch.gateway.core.judge;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.TreeMap;
import org.motewatch.gateway.core.snapshot.StateIo;

/** The judge's state before some past windows: many recent ones, and ever fewer older ones. */
final class Checkpoints {
  private static final int SPACING = 32;

  private final NavigableMap<Long, byte[]> before = new TreeMap<>();
  private final long horizon;

  /** Keeps one checkpoint that is at least {@code horizon} windows old. */
  Checkpoints(long horizon) {
    this.horizon = horizon;
  }

  long oldest() {
    return before.firstKey();
  }

  boolean isDue(long window) {
    return before.isEmpty() || (window % SPACING == 0 && !before.containsKey(window));
  }

  /** Also keeps one from which {@code needed} can be reached, however old that is. */
  void add(long window, byte[] state, long needed) {
    before.put(window, state);
    Long anchor = before.floorKey(Math.min(needed, window - horizon));
    if (anchor != null) {
      before.headMap(anchor).clear();
    }
    long widest = Math.max(SPACING, Long.highestOneBit(horizon) / 2);
    before
        .tailMap(oldest(), false)
        .keySet()
        .removeIf(old -> old % widest != 0 && window - old > 2 * Long.lowestOneBit(old));
  }

  /** The latest one at or before the window. The later ones are dropped, being out of date. */
  Map.Entry<Long, byte[]> rewindTo(long window) {
    Map.Entry<Long, byte[]> found = Objects.requireNonNull(before.floorEntry(window));
    before.tailMap(found.getKey(), false).clear();
    return found;
  }

  void transfer(StateIo io) {
    List<Map.Entry<Long, byte[]>> all = new ArrayList<>(before.entrySet());
    io.each(
        all,
        () -> Map.entry(0L, new byte[0]),
        one -> Map.entry(io.i64(one.getKey()), io.bytes(one.getValue())));
    if (io.isRestoring()) {
      before.clear();
      all.forEach(one -> before.put(one.getKey(), one.getValue()));
    }
  }
}
