package org.motewatch.gateway.store;

import java.util.List;

/** The alerts that wait for each outlet, in the order in which they were raised. */
public final class Deliveries {
  /** How much depends on an alert. */
  public enum Weight {
    ORDINARY,
    /** Of an alarm that the owner knows already, or that is over. */
    ALARM,
    NEW_ALARM
  }

  /**
   * An alert for one outlet.
   *
   * @param incident 0 for a trouble
   * @param subject the same for all alerts that could be taken for one another
   */
  public record Alert(
      long incident, String subject, String event, Weight weight, long time, String body) {}

  private final Database db;

  public Deliveries(Database db) {
    this.db = db;
  }

  public void add(String outlet, Alert alert) {
    db.update(
        "INSERT INTO deliveries (outlet, incident, subject, event, urgent, untaken, time, body) VALUES (?, ?, ?, ?, ?, ?, ?, ?)",
        outlet,
        alert.incident(),
        alert.subject(),
        alert.event(),
        alert.weight() == Weight.NEW_ALARM,
        alert.weight() != Weight.ORDINARY,
        alert.time(),
        alert.body());
  }

  public AlertQueue of(String outlet) {
    return new AlertQueue() {
      @Override
      public List<Delivery> next(long after, int most) {
        return db.list(
            "SELECT id, body, urgent FROM deliveries WHERE outlet = ? AND id > ? ORDER BY id LIMIT ?",
            row -> new Delivery(row.getLong(1), row.getString(2), row.getBoolean(3)),
            outlet,
            after,
            most);
      }

      @Override
      public void done(List<Delivery> taken) {
        db.write(() -> taken.forEach(delivery -> remove(delivery.id())));
      }
    };
  }

  public boolean waits(String outlet, String subject, String event) {
    return db.number(
            "SELECT EXISTS (SELECT 1 FROM deliveries INDEXED BY deliveries_by_subject WHERE subject = ? AND outlet = ? AND event = ?)",
            subject,
            outlet,
            event)
        != 0;
  }

  /** The outlets for which an alarm has waited since this time, that no outlet has taken. */
  public List<String> withAlarmsUntakenSince(long time) {
    return db.list(
        "SELECT DISTINCT outlet FROM deliveries INDEXED BY deliveries_untaken WHERE untaken AND time <= ?",
        row -> row.getString(1),
        time);
  }

  /** After an outage, reminders that later news has overtaken would only mislead. */
  public void dropRepeatsOf(long incident) {
    db.update(
        "DELETE FROM deliveries WHERE incident = ? AND event IN ('repeat', 'trouble_repeat')",
        incident);
  }

  private void remove(long id) {
    db.update(
        "UPDATE deliveries SET untaken = 0 WHERE untaken AND (incident, event, time) = (SELECT incident, event, time FROM deliveries WHERE id = ? AND untaken)",
        id);
    db.update("DELETE FROM deliveries WHERE id = ?", id);
  }
}
