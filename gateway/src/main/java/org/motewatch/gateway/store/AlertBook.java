package org.motewatch.gateway.store;

import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.motewatch.gateway.core.news.Finding;
import org.motewatch.gateway.core.news.Verdict;
import org.motewatch.gateway.views.IncidentState;
import org.motewatch.gateway.views.Json;

/** What has been told of each incident and subject. Writes belong in the caller's transaction. */
public final class AlertBook {
  /** Stands for the outlets that were told before there was a record of them. */
  public static final String UNRECORDED = "";

  private static final String SELECT =
      "SELECT "
          + IncidentRows.COLUMNS
          + ", changed, stage = told_stage, told_stage = 'withdrawn', told_as, verdict = told_verdict, severity, told_at, alarmed_at FROM incidents ";

  private static final String OPEN = "INDEXED BY incidents_open WHERE stage = 'open' AND ";

  /**
   * An incident, and how far the alerts have got with it.
   *
   * @param changed when the core last revised it
   * @param sameStage whether it is still open, or still over, as when it was last told
   * @param toldAs the verdicts of its alerts; none if it has had none, or was taken back
   * @param sameVerdict whether its verdict is the one that was last told
   * @param severity how many notable changes its worst reading is past its limit
   * @param toldAt when its last alert was raised
   * @param alarmedAt when it was last told as a new or a worse alarm; NEVER if it was not
   */
  public record Entry(
      IncidentState incident,
      long changed,
      boolean sameStage,
      Set<Verdict> toldAs,
      boolean sameVerdict,
      double severity,
      long toldAt,
      long alarmedAt) {}

  private final Database db;

  public AlertBook(Database db) {
    this.db = db;
  }

  /** Those whose stage or verdict has changed since they were told, or whose nodes have. */
  public List<Entry> untold() {
    return db.list(
        SELECT
            + "INDEXED BY incidents_untold WHERE told_stage IS NOT stage OR told_verdict IS NOT verdict OR (stage = 'open' AND told_nodes IS NOT nodes) ORDER BY id",
        AlertBook::entry);
  }

  /** The open alarms that have been told, and that nobody has acknowledged. */
  public List<Entry> unacknowledged() {
    return db.list(
        SELECT + OPEN + "alarmed_at NOT NULL AND acknowledged IS NULL", AlertBook::entry);
  }

  /**
   * The open alarms that have gone further past their limits since they were last told or
   * acknowledged, by at least so many notable changes and by at least this share.
   */
  public List<Entry> worseBy(double notables, double share) {
    db.update(
        "UPDATE incidents INDEXED BY incidents_open SET told_severity = severity WHERE stage = 'open' AND told_severity IS NULL AND severity > 0");
    return db.list(
        SELECT
            + OPEN
            + "alarmed_at NOT NULL AND severity - told_severity >= max(?, ? * told_severity)",
        AlertBook::entry,
        notables,
        share);
  }

  /**
   * The limits that are still crossed on any of the finding's nodes and channels, the worst first.
   */
  public List<IncidentState> alarmsBeside(Finding finding) {
    return db.list(
        SELECT
            + OPEN
            + "kind = 'limit' AND nodes ->> 0 IN (SELECT value FROM json_each(?)) AND channels ->> 0 IN (SELECT value FROM json_each(?)) ORDER BY severity DESC",
        IncidentRows::read,
        Json.text(finding.nodes()),
        Json.text(finding.channels()));
  }

  /** The outlets that have been given an alert of the incident. */
  public List<String> heardBy(long incident) {
    return db.list(
        "SELECT outlet FROM heard WHERE incident = ?", row -> row.getString(1), incident);
  }

  public void noteHeard(long incident, String outlet) {
    db.update("INSERT OR IGNORE INTO heard VALUES (?, ?)", incident, outlet);
  }

  /** Its reminders begin. */
  public void noteAlarm(long incident, long now) {
    db.update("UPDATE incidents SET alarmed_at = ? WHERE id = ?", now, incident);
  }

  /** Returns the entry as it is afterwards. */
  public Entry unacknowledge(Entry alarm) {
    db.update("UPDATE incidents SET acknowledged = NULL WHERE id = ?", alarm.incident().id());
    return db.list(SELECT + "WHERE id = ?", AlertBook::entry, alarm.incident().id()).get(0);
  }

  /** The open incidents that have had an alert of their own, and so many of the latest others. */
  public List<IncidentState> told(int latest) {
    return db.list(
        SELECT
            + "WHERE id IN (SELECT id FROM incidents INDEXED BY incidents_open WHERE stage = 'open' AND told_at NOT NULL UNION SELECT * FROM (SELECT id FROM incidents WHERE told_at NOT NULL ORDER BY told_at DESC LIMIT ?)) ORDER BY id",
        IncidentRows::read,
        latest);
  }

  /** Notes that the incident needs no alert of its own as it stands. */
  public void pass(long incident) {
    db.update(
        "UPDATE incidents SET told_stage = stage, told_verdict = verdict, told_nodes = nodes WHERE id = ?",
        incident);
  }

  public void note(long incident, String subject, String event, long now) {
    pass(incident);
    db.update(
        "UPDATE incidents SET told_at = ?, told_severity = severity, told_as = told_as || iif(instr(told_as, verdict), '', verdict || ' ') WHERE id = ?",
        now,
        incident);
    log(subject, event, now);
  }

  /** Notes an alert by its subject alone. */
  public void log(String subject, String event, long now) {
    db.update("INSERT INTO alerts VALUES (?, ?, ?)", subject, event, now);
  }

  /** The events of a subject's alerts after this time. */
  public List<String> eventsAfter(String subject, long time) {
    return db.list(
        "SELECT event FROM alerts WHERE subject = ? AND time > ?",
        row -> row.getString(1),
        subject,
        time);
  }

  public void forgetBefore(long time) {
    db.update("DELETE FROM alerts WHERE time < ?", time);
  }

  private static Entry entry(ResultSet row) throws SQLException {
    int last = IncidentRows.COLUMN_COUNT;
    String toldAs = row.getBoolean(last + 3) ? "" : row.getString(last + 4);
    return new Entry(
        IncidentRows.read(row),
        row.getLong(last + 1),
        row.getBoolean(last + 2),
        Stream.of(Verdict.values())
            .filter(verdict -> toldAs.contains(verdict.toString()))
            .collect(Collectors.toSet()),
        row.getBoolean(last + 5),
        row.getDouble(last + 6),
        Database.time(row, last + 7),
        Database.time(row, last + 8));
  }
}
