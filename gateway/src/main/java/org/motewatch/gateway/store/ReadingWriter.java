package org.motewatch.gateway.store;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import org.motewatch.gateway.core.news.News;
import org.motewatch.gateway.views.Json;

/** Keeps the reported readings and each channel's last one, inside the caller's transaction. */
final class ReadingWriter {
  /** A backlog brings readings that are older than the stored one. */
  private static final String KEEP_THE_LATER =
      """
      ON CONFLICT DO UPDATE SET
        value = iif(excluded.time > time OR time IS NULL, excluded.value, value),
        time = iif(excluded.time > time OR time IS NULL, excluded.time, time),
        lost = iif(excluded.lost > lost OR lost IS NULL, excluded.lost, lost)
      """;

  private record Placed(long channel, News.Reading reading) {}

  private final Database db;
  private final Channels channels;
  private final Rows readings;
  private final Rows past;

  ReadingWriter(Database db, Channels channels) {
    this.db = db;
    this.channels = channels;
    this.readings = new Rows(db, "INSERT INTO readings", 4, KEEP_THE_LATER);
    this.past = new Rows(db, "INSERT OR IGNORE INTO past_readings", 3);
  }

  /** In the table's own order, so that each of its pages is visited once. */
  void addPast(List<News.Reading> all) {
    List<Placed> placed = new ArrayList<>(all.size());
    all.forEach(one -> placed.add(new Placed(channels.id(one.node(), one.channel(), 0), one)));
    placed.sort(Comparator.comparingLong(Placed::channel));
    past.insert(
        () ->
            placed.forEach(
                one -> past.add(one.channel(), one.reading().time(), one.reading().value())));
  }

  void replaceLast(Map<String, Changes.Sensors> byNode) {
    readings.insert(() -> byNode.forEach(this::add));
    byNode.forEach(this::forgetRemoved);
  }

  private void add(String node, Changes.Sensors sensors) {
    sensors
        .last()
        .forEach(
            (channel, last) ->
                readings.add(
                    channels.id(node, channel, 0),
                    Database.timeOrNull(last.time()),
                    last.value(),
                    Database.timeOrNull(last.lost())));
  }

  /** Or else a broken sensor that the owner has taken away would be lost for ever. */
  private void forgetRemoved(String node, Changes.Sensors sensors) {
    if (!sensors.described().isEmpty()) {
      db.update(
          "DELETE FROM readings WHERE channel IN (SELECT id FROM channels WHERE node = ? AND name NOT IN (SELECT value FROM json_each(?)))",
          node,
          Json.text(sensors.described()));
    }
  }
}
