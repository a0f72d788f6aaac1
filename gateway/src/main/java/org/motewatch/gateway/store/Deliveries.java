package org.motewatch.gateway.store;

import java.util.Collection;
import java.util.List;
import java.util.Optional;
import org.motewatch.gateway.views.Json;

/** The alerts that wait for each outlet, in the order in which they were raised. */
public final class Deliveries {

  /** An alert's JSON. No id is used twice. */
  public record Delivery(long id, String body) {}

  private final Database db;

  public Deliveries(Database db) {
    this.db = db;
  }

  public void add(String outlet, long incident, String event, long time, String body) {
    db.update(
        "INSERT INTO deliveries (outlet, incident, event, time, body) VALUES (?, ?, ?, ?, ?)",
        outlet,
        incident,
        event,
        time,
        body);
  }

  /** The first so many after the one with this id. */
  public List<Delivery> next(String outlet, long after, int most) {
    return db.list(
        "SELECT id, body FROM deliveries WHERE outlet = ? AND id > ? ORDER BY id LIMIT ?",
        row -> new Delivery(row.getLong(1), row.getString(2)),
        outlet,
        after,
        most);
  }

  public Optional<Delivery> next(String outlet, long after) {
    return next(outlet, after, 1).stream().findFirst();
  }

  public void done(List<Delivery> taken) {
    db.write(() -> taken.forEach(this::done));
  }

  public void done(Delivery delivery) {
    db.update("DELETE FROM deliveries WHERE id = ?", delivery.id());
  }

  /** After an outage, reminders that later news has overtaken would only mislead. */
  public void dropRepeatsOf(long incident) {
    db.update("DELETE FROM deliveries WHERE incident = ? AND event = 'repeat'", incident);
  }

  /** Drops what waits for outlets that the site no longer has. */
  public void keepOnly(Collection<String> outlets) {
    db.update(
        "DELETE FROM deliveries WHERE outlet NOT IN (SELECT value FROM json_each(?))",
        Json.text(List.copyOf(outlets)));
  }
}
