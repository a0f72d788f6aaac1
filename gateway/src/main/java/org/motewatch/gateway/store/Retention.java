package org.motewatch.gateway.store;

import static org.motewatch.protocol.time.Micros.HOUR;

import java.util.List;

/** Keeps the history within its age and its size. */
final class Retention {
  /** Each table that grows, with what makes a row older than a time. */
  private static final List<String> EXPIRED =
      List.of(
          "journal WHERE id <= (SELECT journal_id FROM snapshot) AND id < coalesce((SELECT id FROM journal WHERE time >= ? ORDER BY id LIMIT 1), 1 << 62)",
          "bands WHERE channel IN (SELECT id FROM channels) AND to_time < ?",
          "coverage WHERE channel IN (SELECT id FROM channels) AND to_time < ?",
          "incidents WHERE start_time < ?1 AND coalesce(end_time, CASE WHEN withdrawn THEN decided END) < ?1",
          "deliveries WHERE time < ?");

  private final Database db;

  Retention(Database db) {
    this.db = db;
  }

  /** Drops what is older than {@code before}, and then the oldest days until the rest fits. */
  void prune(long before, long keepFrom, long mostBytes) {
    deleteBefore(before);
    long cut =
        db.number("SELECT coalesce((SELECT time FROM journal ORDER BY id LIMIT 1), ?)", keepFrom);
    while (cut < keepFrom && db.usedBytes() > mostBytes) {
      cut = Math.min(keepFrom, cut + Math.max(HOUR, (keepFrom - cut) / 20));
      deleteBefore(cut);
    }
  }

  private void deleteBefore(long time) {
    EXPIRED.forEach(rows -> db.update("DELETE FROM " + rows, time));
  }
}
