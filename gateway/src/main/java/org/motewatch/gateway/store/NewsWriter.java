package org.motewatch.gateway.store;

import org.motewatch.gateway.core.news.Finding;
import org.motewatch.gateway.core.news.News;
import org.motewatch.gateway.core.news.Span;
import org.motewatch.gateway.views.Json;
import org.motewatch.protocol.record.Health;

/**
 * Puts the core's news, but for its ranges, into the history's tables, inside the caller's
 * transaction.
 */
final class NewsWriter {
  private final Database db;
  private final Channels channels;

  NewsWriter(Database db, Channels channels) {
    this.channels = channels;
    this.db = db;
  }

  void write(News news, long now) {
    if (news instanceof News.Incident incident) {
      write(incident, now);
    } else if (news instanceof News.Severity severity) {
      db.update(
          "UPDATE incidents SET severity = ? WHERE id = ?",
          severity.notables(),
          severity.incident());
    } else if (news instanceof News.Withdrawal withdrawal) {
      db.update(
          "UPDATE incidents SET withdrawn = 1, part_of = ?, changed = ? WHERE id = ?",
          withdrawal.partOf(),
          now,
          withdrawal.incident());
    } else if (news instanceof News.Coverage covered) {
      Span span = covered.span();
      db.update(
          "INSERT INTO coverage VALUES (?, ?, ?, ?, ?, ?, ?)",
          covered.incident(),
          channels.id(span.node(), span.channel(), span.to() - span.from()),
          span.from(),
          span.to(),
          span.sparedLow(),
          span.sparedHigh(),
          covered.decided());
    } else if (news instanceof News.Retraction retraction) {
      Span span = retraction.span();
      db.update(
          "DELETE FROM coverage WHERE rowid = (SELECT max(rowid) FROM coverage WHERE channel = ? AND to_time = ? AND from_time = ? AND incident = ?)",
          channels.id(span.node(), span.channel(), 0),
          span.to(),
          span.from(),
          retraction.incident());

    } else if (news instanceof News.Device device && device.name().isEmpty()) {
      db.update("DELETE FROM devices WHERE number = ?", device.number());
    } else if (news instanceof News.Device device) {
      db.update("INSERT OR REPLACE INTO devices VALUES (?, ?)", device.number(), device.name());
    } else if (news instanceof News.Wellbeing wellbeing) {
      Health health = wellbeing.health();
      db.update(
          "INSERT OR REPLACE INTO health VALUES (?, ?, ?, ?, ?)",
          wellbeing.node(),
          health.restarts(),
          health.droppedWindows(),
          health.sensorErrors(),
          health.refusedFrames());
    }
  }

  private void write(News.Incident incident, long now) {
    Finding found = incident.finding();
    String nodes = Json.text(found.nodes());
    db.update(
        """
        INSERT INTO incidents (id, verdict, kind, nodes, channels, start_time, end_time, decided, confidence, reason,
          spatial, temporal, attribute, changed)
        VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8, ?9, ?10, ?11, ?12, ?13, ?14)
        ON CONFLICT DO UPDATE SET verdict = ?2, kind = ?3, nodes = ?4, channels = ?5, start_time = ?6, end_time = ?7,
          confidence = ?9, reason = ?10, spatial = ?11, temporal = ?12, attribute = ?13, changed = ?14, withdrawn = 0, part_of = 0
        """,
        incident.id(),
        found.verdict().toString(),
        found.kind().toString(),
        nodes,
        Json.text(found.channels()),
        found.start(),
        Database.timeOrNull(found.end()),
        incident.decided(),
        found.confidence(),
        found.reason(),
        found.acts().spatial(),
        found.acts().temporal(),
        found.acts().attribute(),
        now);
    db.update("DELETE FROM involved WHERE incident = ?", incident.id());
    db.update(
        "INSERT OR IGNORE INTO involved SELECT value, ? FROM json_each(?)", incident.id(), nodes);
  }
}
