package org.motewatch.gateway.store;

import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.motewatch.gateway.core.news.News;
import org.motewatch.gateway.views.Json;

/** Puts ranges into the history's tables, inside the caller's transaction. */
final class RangeWriter {

  private final Database db;
  private final Channels channels;
  private final Rows bands;
  private final Rows standing;

  RangeWriter(Database db, Channels channels) {
    this.db = db;
    this.channels = channels;
    this.bands = new Rows(db, "INSERT INTO bands", 8);
    this.standing = new Rows(db, "INSERT INTO standing", 6);
  }

  /** In the table's own order, so that each of its pages is visited once. */
  void add(RangeBatch ranges) {
    if (ranges.isEmpty()) {
      return;
    }
    Map<Long, RangeBatch.OfChannel> byId = new TreeMap<>();
    ranges
        .channels()
        .forEach(one -> byId.put(channels.id(one.node, one.channel, one.longest), one));
    long[] serial = {Fact.BANDS.in(db)};
    bands.insert(
        () ->
            byId.forEach(
                (id, one) ->
                    one.forEach(
                        (to, length, low, high, slope) ->
                            bands.add(
                                id,
                                to,
                                serial[0]++,
                                length,
                                low,
                                high,
                                slope,
                                Double.isNaN(low) ? 1 : 0))));
    Fact.BANDS.set(db, serial[0]);
  }

  void replaceStanding(Map<String, List<News.Enclosure>> byNode) {
    if (byNode.isEmpty()) {
      return;
    }
    db.update(
        "DELETE FROM standing WHERE channel IN (SELECT id FROM channels WHERE node IN (SELECT value FROM json_each(?)))",
        Json.text(List.copyOf(byNode.keySet())));
    standing.insert(() -> byNode.values().forEach(ranges -> ranges.forEach(this::addStanding)));
  }

  private void addStanding(News.Enclosure range) {
    standing.add(
        channels.id(range.node(), range.channel(), 0),
        range.from(),
        Database.timeOrNull(range.to()),
        range.low(),
        range.high(),
        range.slope());
  }
}
