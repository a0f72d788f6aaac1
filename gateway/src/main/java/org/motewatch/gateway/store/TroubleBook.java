package org.motewatch.gateway.store;

import java.util.Map;
import org.motewatch.gateway.core.news.NodeTrouble;
import org.motewatch.gateway.views.Json;

/**
 * The troubles that have been told and not called off. Writes belong in the caller's transaction.
 */
public final class TroubleBook {
  /** A trouble as it was last told, and the times of its first and its last alert. */
  public record Told(NodeTrouble trouble, long since, long toldAt) {}

  private final Database db;

  public TroubleBook(Database db) {
    this.db = db;
  }

  /** By their subjects. */
  public Map<String, Told> all() {
    return db.map(
        "SELECT subject, problem, nodes, blocks_limit, since, told_at FROM told_troubles",
        row ->
            new Told(
                new NodeTrouble(
                    row.getString(1),
                    row.getString(2),
                    Json.parseTexts(row.getString(3)),
                    row.getBoolean(4)),
                row.getLong(5),
                row.getLong(6)));
  }

  public void put(Told told) {
    NodeTrouble trouble = told.trouble();
    db.update(
        "INSERT OR REPLACE INTO told_troubles VALUES (?, ?, ?, ?, ?, ?)",
        trouble.subject(),
        trouble.problem(),
        Json.text(trouble.nodes()),
        trouble.blocksLimit(),
        told.since(),
        told.toldAt());
  }

  public void remove(String subject) {
    db.update("DELETE FROM told_troubles WHERE subject = ?", subject);
  }
}
