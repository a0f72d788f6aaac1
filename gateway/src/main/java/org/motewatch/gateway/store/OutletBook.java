package org.motewatch.gateway.store;

import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.BiPredicate;
import org.motewatch.gateway.views.Json;

/** What each outlet is owed and has been sent, which outlives any change of the outlets. */
public final class OutletBook {
  private static final List<String> TABLES = List.of("deliveries", "heard", "sent");

  /** No name starts with this, so two outlets can swap theirs. */
  private static final String FORMER = "\n";

  private static final String COPY =
      """
      INSERT INTO deliveries (outlet, incident, subject, event, urgent, untaken, time, body)
      SELECT ?1, incident, subject, event, urgent, untaken, time, body FROM deliveries
      WHERE outlet IN (SELECT value FROM json_each(?2)) AND %s
      GROUP BY incident, event, time, body ORDER BY min(id)
      """;

  private final Database db;

  public OutletBook(Database db) {
    this.db = db;
  }

  /**
   * Hands what the former outlets were owed to the present ones, which are given with their
   * fingerprints. An outlet is recognised by its address, or else by its name. What was owed to one
   * that is gone goes to all that are new. If none is new, the others get the alarms that nobody
   * has taken. If there is no outlet at all, everything waits for one.
   */
  public void handOver(Map<String, String> present) {
    Map<String, String> former =
        db.map(
            "SELECT name, max(fingerprint) FROM (SELECT * FROM outlets UNION SELECT outlet, '' FROM deliveries) GROUP BY name",
            row -> row.getString(2));
    if (present.isEmpty() || present.equals(former)) {
      return;
    }
    Map<String, String> successors = new TreeMap<>();
    List<String> gone = new ArrayList<>(former.keySet());
    List<String> fresh = new ArrayList<>(present.keySet());
    BiPredicate<String, String> sameName = String::equals;
    BiPredicate<String, String> sameAddress =
        (was, is) -> former.getOrDefault(was, "").equals(present.get(is));
    for (BiPredicate<String, String> same :
        List.of(sameAddress.and(sameName), sameAddress, sameName)) {
      for (String was : List.copyOf(gone)) {
        fresh.stream()
            .filter(is -> same.test(was, is))
            .findFirst()
            .ifPresent(is -> successors.put(was, is));
        gone.removeAll(successors.keySet());
        fresh.removeAll(successors.values());
      }
    }
    db.write(
        () -> {
          former.keySet().stream()
              .filter(was -> !was.equals(successors.get(was)))
              .forEach(was -> rename(was, FORMER + was));
          successors.forEach((was, is) -> rename(FORMER + was, is));
          inherit(
              Json.text(gone.stream().map(was -> FORMER + was).toList()), fresh, present.keySet());
          db.update("DELETE FROM outlets");
          present.forEach(
              (name, fingerprint) ->
                  db.update("INSERT INTO outlets VALUES (?, ?)", name, fingerprint));
        });
  }

  /** When the outlet has taken its messages, the earliest first. */
  public List<Long> sent(String outlet) {
    return db.list(
        "SELECT time FROM sent WHERE outlet = ? ORDER BY time", row -> row.getLong(1), outlet);
  }

  public void noteSent(String outlet, long time, long forgetBefore) {
    db.write(
        () -> {
          db.update("DELETE FROM sent WHERE time < ?", forgetBefore);
          db.update("INSERT INTO sent VALUES (?, ?)", outlet, time);
        });
  }

  private void inherit(String gone, List<String> fresh, Collection<String> present) {
    String ofGone = " WHERE outlet IN (SELECT value FROM json_each(?2))";
    for (String heir : fresh.isEmpty() ? present : fresh) {
      String owed =
          fresh.isEmpty()
              ? "incident IN (SELECT incident FROM deliveries"
                  + ofGone
                  + " AND untaken) AND incident NOT IN (SELECT incident FROM heard WHERE outlet = ?1)"
              : "true";
      db.update(COPY.formatted(owed), heir, gone);
      db.update(
          "INSERT OR IGNORE INTO heard SELECT incident, ?1 FROM heard" + ofGone + " AND " + owed,
          heir,
          gone);
    }
    for (String table : TABLES) {
      db.update("DELETE FROM " + table + " WHERE outlet IN (SELECT value FROM json_each(?))", gone);
    }
  }

  private void rename(String was, String is) {
    for (String table : TABLES) {
      db.update("UPDATE OR REPLACE " + table + " SET outlet = ? WHERE outlet = ?", is, was);
    }
  }
}
