package org.motewatch.gateway.core.judge;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.TreeMap;
import java.util.function.Consumer;
import org.motewatch.gateway.core.snapshot.Pages;
import org.motewatch.gateway.core.snapshot.Shelf;
import org.motewatch.gateway.core.snapshot.StateIo;

/** The judge's state before some past windows: many recent ones, and ever fewer older ones. */
final class Checkpoints {
  private static final int SPACING = 32;

  private final NavigableMap<Long, Pages> before = new TreeMap<>();
  private final long horizon;
  private final Shelf shelf;

  /** Keeps one checkpoint that is at least {@code horizon} windows old. */
  Checkpoints(long horizon, Shelf shelf) {
    this.shelf = shelf;
    this.horizon = horizon;
  }

  long oldest() {
    return before.firstKey();
  }

  boolean isDue(long window) {
    return before.isEmpty() || (window % SPACING == 0 && !before.containsKey(window));
  }

  /** Also keeps one from which {@code needed} can be reached, however old that is. */
  void add(long window, Consumer<StateIo> state, long needed) {
    before.put(window, new Pages(shelf).save(state));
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
  Map.Entry<Long, Pages> rewindTo(long window) {
    Map.Entry<Long, Pages> found = Objects.requireNonNull(before.floorEntry(window));
    before.tailMap(found.getKey(), false).clear();
    return found;
  }

  void transfer(StateIo io) {
    List<Map.Entry<Long, Pages>> all = new ArrayList<>(before.entrySet());
    io.each(
        all,
        () -> Map.entry(0L, new Pages(shelf)),
        one -> Map.entry(io.i64(one.getKey()), one.getValue().transfer(io)));
    if (io.isRestoring()) {
      before.clear();
      all.forEach(one -> before.put(one.getKey(), one.getValue()));
    }
  }
}
