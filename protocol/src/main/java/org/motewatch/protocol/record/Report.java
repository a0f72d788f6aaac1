package org.motewatch.protocol.record;

import java.util.List;

/**
 * A window's news. With no items it is a heartbeat.
 *
 * @param tick when the window closed
 * @param settled every reading before this tick has been accounted for; 0 confirms nothing, as in
 *     all but the last part of a report that was split
 */
public record Report(Origin origin, long tick, long settled, List<Item> items)
    implements NodeRecord {
  public Report {
    items = List.copyOf(items);
  }
}
