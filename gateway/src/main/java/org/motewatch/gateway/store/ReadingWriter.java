package org.motewatch.gateway.store;

import java.util.Map;
import org.motewatch.gateway.views.Json;

/** Keeps each channel's last reading, inside the caller's transaction. */
final class ReadingWriter {
  /** A backlog brings readings that are older than the stored one. */
  private static final String KEEP_THE_LATER =
      """
      ON CONFLICT DO UPDATE SET
        value = iif(excluded.time > time OR time IS NULL, excluded.value, value),
        time = iif(excluded.time > time OR time IS NULL, excluded.time, time),
        lost = iif(excluded.lost > lost OR lost IS NULL, excluded.lost, lost)
      """;

  private final Database db;
  private final Channels channels;
  private final Rows readings;

  ReadingWriter(Database db, Channels channels) {
    this.db = db;
    this.channels = channels;
    this.readings = new Rows(db, "INSERT INTO readings", 4, KEEP_THE_LATER);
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
