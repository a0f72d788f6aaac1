package org.motewatch.agent.core.report;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import org.motewatch.agent.core.screen.Screen;
import org.motewatch.protocol.record.Item;
import org.motewatch.protocol.record.LastReading;

/** Knows what each sensor last gave, and which samples only repeated a value that held on. */
final class LastReadings {
  private static final long NONE = -1;

  private final ArrayList<Screen> screens;
  private final long[] ticks;
  private final double[] values;

  /** From each of these ticks on, the channels with a bit in the mask were repeats. */
  private final NavigableMap<Long, Long> repeats = new TreeMap<>();

  private long lastRepeats;
  private List<LastReading> atClose = List.of();

  LastReadings(List<Screen> screens) {
    this.screens = new ArrayList<>(screens);
    this.ticks = new long[screens.size()];
    this.values = new double[screens.size()];
    Arrays.fill(ticks, NONE);
  }

  void sample(long tick, double[] given, long repeated) {
    if (repeated != lastRepeats) {
      repeats.put(tick, repeated);
      lastRepeats = repeated;
    }
    for (int c = 0; c < ticks.length; c++) {
      if ((repeated >> c & 1) == 0 && screens.get(c).isReading(given[c])) {
        ticks[c] = tick;
        values[c] = given[c];
      }
    }
  }

  /** Later samples belong to the next report. */
  void close() {
    atClose = new ArrayList<>(ticks.length);
    for (int c = 0; c < ticks.length; c++) {
      if (ticks[c] != NONE) {
        atClose.add(new LastReading(c, ticks[c], screens.get(c).counts(values[c])));
      }
    }
  }

  List<LastReading> atClose() {
    return atClose;
  }

  /** No sensor gave a value at the tick of a repeat, so none may pass for an exact reading. */
  void dropRepeats(List<Item> items, long settled) {
    items.removeIf(item -> item instanceof Item.Exact && isRepeat(item));
    Long stillNeeded = repeats.floorKey(settled);
    if (stillNeeded != null) {
      repeats.headMap(stillNeeded).clear();
    }
  }

  private boolean isRepeat(Item item) {
    Map.Entry<Long, Long> mask = repeats.floorEntry(item.tick());
    return mask != null && (mask.getValue() >> item.channel() & 1) != 0;
  }
}
