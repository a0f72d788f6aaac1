package org.motewatch.gateway.store;

import java.util.Locale;

/** The single numbers that a database holds. */
enum Fact {
  /** The wall time at which it was first used. */
  BORN,

  /** The gateway's time at which it last started. */
  STARTED,

  /** Where the history begins, since the journal does not reach back so far. */
  FIRST,

  /** How many bands have been written. */
  BANDS,

  /** The last entry of the journal whose ranges and traffic are in their tables. */
  FILED,

  /** 1 in a backup, until a gateway has gone on from it. */
  BACKUP;

  /** 0 if it was never set. */
  long in(Database db) {
    return in(db, 0);
  }

  long in(Database db, long otherwise) {
    return db.number(
        "SELECT coalesce((SELECT value FROM facts WHERE name = ?), ?)", key(), otherwise);
  }

  void set(Database db, long value) {
    db.update("INSERT OR REPLACE INTO facts VALUES (?, ?)", key(), value);
  }

  private String key() {
    return name().toLowerCase(Locale.ROOT);
  }
}
