package org.motewatch.protocol.record;

import java.util.List;

/**
 * A window's news. With no items it is a heartbeat.
 *
 * @param tick when the window closed
 * @param settled every reading before this tick has been accounted for; 0 confirms nothing, as in
 *     all but the last part of a report that was split
 * @param latest at most one for each channel, in the order of the channels
 */
public record Report(
    Origin origin, long tick, long settled, List<Item> items, List<LastReading> latest)
    implements NodeRecord {
  public Report {
    items = List.copyOf(items);
    latest = List.copyOf(latest);
  }

  public Report(Origin origin, long tick, long settled, List<Item> items) {
    this(origin, tick, settled, items, List.of());
  }

  /** Whether the reading is one of the items too. */
  public boolean hasExact(LastReading reading) {
    for (Item item : items) {
      if (item instanceof Item.Exact
          && item.channel() == reading.channel()
          && item.tick() == reading.tick()) {
        return true;
      }
    }
    return false;
  }
}
