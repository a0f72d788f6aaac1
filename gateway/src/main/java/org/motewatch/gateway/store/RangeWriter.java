package org.motewatch.gateway.store;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import org.motewatch.gateway.core.news.News;
import org.motewatch.gateway.views.Json;

/** Puts ranges into the history's tables, inside the caller's transaction. */
final class RangeWriter {
  private record Placed(long channel, News.Enclosure range) {}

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
  void add(List<News.Enclosure> ranges) {
    if (ranges.isEmpty()) {
      return;
    }
    List<Placed> placed = new ArrayList<>(ranges.size());
    ranges.forEach(
        range -> placed.add(new Placed(channelOf(range, range.to() - range.from()), range)));
    placed.sort(Comparator.comparingLong(Placed::channel));
    long written = Fact.BANDS.in(db);
    bands.insert(
        () -> {
          long serial = written;
          for (Placed one : placed) {
            News.Enclosure range = one.range();
            bands.add(
                one.channel(),
                range.to(),
                serial++,
                range.to() - range.from(),
                range.low(),
                range.high(),
                range.slope(),
                range.status() == News.Status.GAP ? 1 : 0);
          }
        });
    Fact.BANDS.set(db, written + ranges.size());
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
        channelOf(range, 0),
        range.from(),
        Database.timeOrNull(range.to()),
        range.low(),
        range.high(),
        range.slope());
  }

  private long channelOf(News.Enclosure range, long length) {
    return channels.id(range.node(), range.channel(), length);
  }
}
