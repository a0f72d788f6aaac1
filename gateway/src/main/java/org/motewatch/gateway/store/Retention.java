package org.motewatch.gateway.store;

import static org.motewatch.protocol.time.Micros.DAY;
import static org.motewatch.protocol.time.Micros.HOUR;
import static org.motewatch.protocol.time.Micros.NEVER;

import java.util.List;

/** Drops the journal once it has served, and history only as far as the owner has asked. */
final class Retention {
  /**
   * What the snapshot covers is never read again. A week of it is kept for looking into a problem.
   */
  private static final long JOURNAL_KEPT = 7 * DAY;

  private static final String OLD_JOURNAL =
      "journal WHERE id <= (SELECT journal_id FROM snapshot) AND id < coalesce((SELECT id FROM journal WHERE time >= ? ORDER BY id LIMIT 1), 1 << 62)";

  /** Each table that grows, with what makes a row older than a time. */
  private static final List<String> EXPIRED =
      List.of(
          OLD_JOURNAL,
          "bands WHERE channel IN (SELECT id FROM channels) AND to_time < ?",
          "coverage WHERE channel IN (SELECT id FROM channels) AND to_time < ?",
          "incidents WHERE start_time < ?1 AND coalesce(end_time, CASE WHEN withdrawn THEN decided END) < ?1",
          "deliveries WHERE time < ?");

  private final Database db;

  Retention(Database db) {
    this.db = db;
  }

  /** When the history begins, or {@code otherwise} if there is none. */
  long first(long otherwise) {
    return Fact.FIRST.in(
        db,
        db.number("SELECT coalesce((SELECT time FROM journal ORDER BY id LIMIT 1), ?)", otherwise));
  }

  /** Drops what is older than {@code before}, and then the oldest days until the rest fits. */
  void prune(long before, long keepFrom, long mostBytes) {
    long cut = first(NEVER);
    if (cut == NEVER) {
      return;
    }
    Fact.FIRST.set(db, cut);
    db.update("DELETE FROM " + OLD_JOURNAL, keepFrom - JOURNAL_KEPT);
    if (before > cut) {
      cut = before;
      deleteBefore(cut);
    }
    while (cut < keepFrom && db.usedBytes() > mostBytes) {
      cut = Math.min(keepFrom, cut + Math.max(HOUR, (keepFrom - cut) / 20));
      deleteBefore(cut);
    }
  }

  private void deleteBefore(long time) {
    EXPIRED.forEach(rows -> db.update("DELETE FROM " + rows, time));
    Fact.FIRST.set(db, time);
  }
}
