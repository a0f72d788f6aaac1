package org.motewatch.gateway.store;

import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.function.Consumer;
import org.motewatch.gateway.core.news.News;
import org.motewatch.gateway.core.plan.Member;
import org.motewatch.gateway.core.plan.SitePlan;
import org.motewatch.gateway.views.Json;
import org.motewatch.gateway.views.Traffic;

/**
 * What the daemon writes. A snapshot and the journal after it give the core's state, and the other
 * tables are the history.
 */
public final class Store {

  /** A record that the core was given, or with no payload a time at which it judged a window. */
  public record Entry(long time, Optional<ByteBuffer> payload) {}

  /** An entry after the snapshot, and whether the history has its ranges and traffic. */
  public record Past(Entry entry, boolean filed) {}

  /** A snapshot, with the plan under which it was made. */
  public record Saved(long time, String plan, ByteBuffer state) {}

  private final Database db;
  private final Channels channels;
  private final NewsWriter newsWriter;
  private final RangeWriter rangeWriter;
  private final ReadingWriter readingWriter;
  private final Rows journal;
  private final Rows nodes;
  private final StoredShelf shelf;

  public Store(Database db) {
    this.db = db;
    this.channels = new Channels(db);
    this.newsWriter = new NewsWriter(db, channels);
    this.rangeWriter = new RangeWriter(db, channels);
    this.readingWriter = new ReadingWriter(db, channels);
    this.journal = new Rows(db, "INSERT INTO journal (time, payload)", 2);
    this.nodes = new Rows(db, "INSERT OR REPLACE INTO nodes", 8);
    this.shelf = new StoredShelf(db);
  }

  public StoredShelf shelf() {
    return shelf;
  }

  /** The wall time at which this database was first used. */
  public long born(long now) {
    if (Fact.BORN.in(db) == 0) {
      Fact.BORN.set(db, now);
    }
    return Fact.BORN.in(db);
  }

  /** A copy as of one moment, while the gateway goes on writing. The target must be empty. */
  public void backUp(Path target) {
    db.update("VACUUM INTO ?", target.toAbsolutePath().toString());
    try (Database copy = Database.open(target)) {
      Fact.BACKUP.set(copy, 1);
    }
  }

  /** True from the restoring of a backup until the next snapshot. */
  public boolean isBackup() {
    return Fact.BACKUP.in(db) != 0;
  }

  /** The latest of the gateway's times that is stored; the least there is if none. */
  public long latestTime() {
    return db.number(
        "SELECT max(coalesce((SELECT time FROM snapshot), ?1), coalesce((SELECT time FROM journal ORDER BY id DESC LIMIT 1), ?1))",
        Long.MIN_VALUE);
  }

  public Optional<Saved> snapshot() {
    return db
        .list(
            "SELECT time, plan, state FROM snapshot",
            row -> new Saved(row.getLong(1), row.getString(2), ByteBuffer.wrap(row.getBytes(3))))
        .stream()
        .findFirst();
  }

  public List<News.Incident> openAlarms() {
    return db.list(
        "SELECT "
            + IncidentRows.COLUMNS
            + " FROM incidents WHERE stage = 'open' AND kind = 'limit' ORDER BY id",
        row -> IncidentRows.read(row).incident());
  }

  public void forEachSinceSnapshot(Consumer<Past> visitor) {
    db.forEach(
        "SELECT time, payload, id <= ? FROM journal WHERE id > (SELECT journal_id FROM snapshot) ORDER BY id",
        row ->
            new Past(
                new Entry(
                    row.getLong(1), Optional.ofNullable(row.getBytes(2)).map(ByteBuffer::wrap)),
                row.getBoolean(3)),
        visitor,
        Fact.FILED.in(db));
  }

  /** The plan's members, and then the devices that its proxies have brought. */
  public List<Member> members(SitePlan plan) {
    List<Member> members = new ArrayList<>(plan.members());
    db.forEach(
        "SELECT number, name FROM devices ORDER BY number",
        row -> plan.device(row.getInt(1), row.getString(2)),
        device -> device.ifPresent(members::add));
    return members;
  }

  public Map<String, Changes.Contact> contacts() {
    return db.map(
        "SELECT name, heard, reports, in_time, bytes, airtime, patience, neighbours FROM nodes",
        row ->
            new Changes.Contact(
                new Traffic(
                    Database.time(row, 2),
                    row.getLong(3),
                    Database.real(row, 4),
                    row.getLong(5),
                    row.getLong(6)),
                row.getLong(7),
                Json.parseTexts(row.getString(8))));
  }

  /**
   * When the last of the nodes with sensors is overdue, unless one is heard first. A proxy or a
   * relay that lives on alone measures nothing. Empty if none has ever been heard.
   */
  public OptionalLong allOverdueAt() {
    return db
        .list(
            "SELECT heard + patience FROM nodes WHERE heard NOT NULL AND name IN (SELECT node FROM channels) ORDER BY 1 DESC LIMIT 1",
            row -> row.getLong(1))
        .stream()
        .mapToLong(Long::longValue)
        .findFirst();
  }

  /** Writes all of it durably, or none. */
  public void commit(Changes changes, long now) {
    try {
      db.write(() -> write(changes, now));
    } catch (DatabaseException e) {
      channels.forget();
      throw e;
    }
    if (changes.snapshot != null) {
      shelf.keptAreWritten();
    }
  }

  public void setTroubles(Map<String, String> troubles) {
    db.write(
        () -> {
          db.update("DELETE FROM troubles");
          troubles.forEach(
              (subject, problem) ->
                  db.update("INSERT INTO troubles VALUES (?, ?)", subject, problem));
        });
  }

  /** The owner has seen the incident, so its alarm is not repeated any more. */
  public void acknowledge(long incident, long now) {
    db.write(
        () -> {
          db.update(
              "UPDATE incidents SET acknowledged = ?, told_severity = severity WHERE id = ? AND acknowledged IS NULL",
              now,
              incident);
          new Deliveries(db).dropRepeatsOf(incident);
        });
  }

  public void prune(long before, long keepFrom, long mostBytes) {
    new Retention(db).prune(before, keepFrom, mostBytes);
  }

  private void write(Changes changes, long now) {
    journal.insert(
        () ->
            changes.journal.forEach(
                entry ->
                    journal.add(
                        entry.time(), entry.payload().map(ByteBuffer::array).orElse(null))));
    if (changes.filing != null) {
      file(changes.filing);
    }
    changes.news.forEach(news -> newsWriter.write(news, now));
    changes.refusals.forEach(
        (why, count) ->
            db.update(
                "INSERT INTO refusals VALUES (?, ?) ON CONFLICT DO UPDATE SET count = count + excluded.count",
                why.name().toLowerCase(Locale.ROOT),
                count));

    changes.accepted.forEach(
        id -> db.update("UPDATE incidents SET accepted = ? WHERE id = ?", now, id));
    if (changes.snapshot != null) {
      db.update(
          "INSERT OR REPLACE INTO snapshot VALUES (1, (SELECT coalesce(max(id), 0) FROM journal), ?, ?, ?)",
          changes.snapshot.time(),
          changes.snapshot.plan(),
          changes.snapshot.state().array());
      shelf.writeKept();
      Fact.BACKUP.set(db, 0);
    }
  }

  private void file(Changes.Filing filing) {
    rangeWriter.add(filing.ranges());
    rangeWriter.replaceStanding(filing.standing());
    readingWriter.replaceLast(filing.sensors());
    Fact.STARTED.set(db, filing.started());
    nodes.insert(() -> filing.contacts().forEach(this::addNode));
    Fact.FILED.set(db, db.number("SELECT coalesce(max(id), 0) FROM journal"));
  }

  private void addNode(String name, Changes.Contact contact) {
    Traffic traffic = contact.traffic();
    nodes.add(
        name,
        Database.timeOrNull(traffic.heard()),
        traffic.reports(),
        traffic.inTime(),
        traffic.bytes(),
        traffic.airtime(),
        contact.patience(),
        Json.text(contact.neighbours()));
  }
}
