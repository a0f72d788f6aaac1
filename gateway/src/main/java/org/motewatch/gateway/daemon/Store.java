package org.motewatch.gateway.daemon;

import static org.motewatch.protocol.time.Micros.HOUR;
import static org.motewatch.protocol.time.Micros.NEVER;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.zip.DeflaterOutputStream;
import java.util.zip.InflaterInputStream;
import org.jspecify.annotations.Nullable;
import org.motewatch.gateway.core.news.Finding;
import org.motewatch.gateway.core.news.News;
import org.motewatch.gateway.core.news.Span;
import org.motewatch.profiles.InputException;
import org.motewatch.profiles.Resources;
import org.motewatch.protocol.record.Health;
import org.motewatch.protocol.seal.Refusal;

/**
 * The gateway's SQLite database. A snapshot and the journal after it give the core's state, and the
 * other tables are the history. One thread uses it. Times are microseconds since 1970.
 */
final class Store implements AutoCloseable {
  private static final int VERSION = 1;
  private static final int APPLICATION_ID = 0x4D574757;

  /** Each table that grows, with what makes a row older than a time. */
  private static final List<String> EXPIRED =
      List.of(
          "journal WHERE time < ? AND id <= (SELECT journal_id FROM snapshot)",
          "ranges WHERE to_time < ?",
          "coverage WHERE to_time < ?",
          "incidents WHERE coalesce(end_time, CASE WHEN withdrawn THEN decided END) < ?");

  /** A record that the core was given, or with no payload a time at which it judged a window. */
  record Entry(long time, Optional<ByteBuffer> payload) {}

  /** The last snapshot, with the plan under which it was made. */
  record Saved(String plan, ByteBuffer state) {}

  private final Connection db;
  private final Map<String, PreparedStatement> statements = new HashMap<>();

  Store(Path file) throws SQLException {
    this.db = DriverManager.getConnection("jdbc:sqlite:" + file.toUri());
    try (Statement setup = db.createStatement()) {
      long version = number("PRAGMA user_version");
      boolean empty = number("SELECT count(*) FROM sqlite_master") == 0;
      if (!empty && (version != VERSION || number("PRAGMA application_id") != APPLICATION_ID)) {
        throw new InputException(file + " is not a database that this version of Motewatch reads");
      }
      setup.execute("PRAGMA journal_mode = WAL");
      setup.execute("PRAGMA synchronous = FULL");
      setup.execute("PRAGMA journal_size_limit = 4000000");
      if (empty) {
        setup.executeUpdate(
            "BEGIN;"
                + Resources.text(Store.class, "schema-1.sql")
                + "PRAGMA application_id = "
                + APPLICATION_ID
                + "; PRAGMA user_version = "
                + VERSION
                + "; COMMIT;");
      }
    } catch (SQLException | RuntimeException e) {
      db.close();
      throw e;
    }
  }

  /** The wall time at which this database was first used. */
  long born(long now) throws SQLException {
    update("INSERT OR IGNORE INTO facts VALUES ('born', ?)", now);
    return number("SELECT value FROM facts WHERE name = 'born'");
  }

  /** The latest of the gateway's times that is stored; the least there is if none. */
  long latestTime() throws SQLException {
    return number(
        "SELECT max(coalesce((SELECT time FROM snapshot), ?1), coalesce((SELECT time FROM journal ORDER BY id DESC LIMIT 1), ?1))",
        Long.MIN_VALUE);
  }

  Optional<Saved> snapshot() throws SQLException, IOException {
    try (ResultSet row = prepared("SELECT plan, state FROM snapshot").executeQuery()) {
      if (!row.next()) {
        return Optional.empty();
      }
      try (InputStream state = new InflaterInputStream(new ByteArrayInputStream(row.getBytes(2)))) {
        return Optional.of(new Saved(row.getString(1), ByteBuffer.wrap(state.readAllBytes())));
      }
    }
  }

  void forEachSinceSnapshot(Consumer<Entry> visitor) throws SQLException {
    try (ResultSet rows =
        prepared(
                "SELECT time, payload FROM journal WHERE id > (SELECT journal_id FROM snapshot) ORDER BY id")
            .executeQuery()) {
      while (rows.next()) {
        visitor.accept(
            new Entry(
                rows.getLong(1), Optional.ofNullable(rows.getBytes(2)).map(ByteBuffer::wrap)));
      }
    }
  }

  /** Writes all of it durably, or none. */
  void commit(Changes changes) throws SQLException {
    update("BEGIN IMMEDIATE");
    try {
      for (Entry entry : changes.journal) {
        update(
            "INSERT INTO journal (time, payload) VALUES (?, ?)",
            entry.time(),
            entry.payload().map(ByteBuffer::array).orElse(null));
      }
      for (News news : changes.news) {
        write(news);
      }
      for (Map.Entry<Refusal, Long> refused : changes.refusals.entrySet()) {
        update(
            "INSERT INTO refusals VALUES (?, ?) ON CONFLICT DO UPDATE SET count = count + excluded.count",
            refused.getKey().name().toLowerCase(Locale.ROOT),
            refused.getValue());
      }
      if (changes.snapshot != null) {
        update(
            "INSERT OR REPLACE INTO snapshot VALUES (1, (SELECT coalesce(max(id), 0) FROM journal), ?, ?, ?)",
            changes.snapshotTime,
            changes.snapshot.plan(),
            deflate(changes.snapshot.state().array()));
      }
      update("COMMIT");
    } catch (SQLException e) {
      abandon(e);
      throw e;
    }
  }

  /** Drops what is older than {@code before}, and then the oldest days until the rest fits. */
  void prune(long before, long keepFrom, long mostBytes) throws SQLException {
    deleteBefore(before);
    long cut =
        number("SELECT coalesce((SELECT time FROM journal ORDER BY id LIMIT 1), ?)", keepFrom);
    while (cut < keepFrom && usedBytes() > mostBytes) {
      cut = Math.min(keepFrom, cut + Math.max(HOUR, (keepFrom - cut) / 20));
      deleteBefore(cut);
    }
  }

  long usedBytes() throws SQLException {
    return (number("PRAGMA page_count") - number("PRAGMA freelist_count"))
        * number("PRAGMA page_size");
  }

  @Override
  public void close() throws SQLException {
    db.close();
  }

  private void deleteBefore(long time) throws SQLException {
    for (String rows : EXPIRED) {
      update("DELETE FROM " + rows, time);
    }
  }

  private void write(News news) throws SQLException {
    if (news instanceof News.Incident incident) {
      Finding found = incident.finding();
      update(
          "INSERT OR REPLACE INTO incidents VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, 0)",
          incident.id(),
          found.verdict().toString(),
          found.kind().toString(),
          String.join(";", found.nodes()),
          String.join(";", found.channels()),
          found.start(),
          found.end() == NEVER ? null : found.end(),
          incident.decided(),
          found.confidence(),
          found.reason());
    } else if (news instanceof News.Withdrawal withdrawal) {
      update("UPDATE incidents SET withdrawn = 1 WHERE id = ?", withdrawal.incident());
    } else if (news instanceof News.Coverage covered) {
      Span span = covered.span();
      update(
          "INSERT INTO coverage VALUES (?, ?, ?, ?, ?, ?, ?, ?)",
          covered.incident(),
          span.node(),
          span.channel(),
          span.from(),
          span.to(),
          span.sparedLow(),
          span.sparedHigh(),
          covered.decided());
    } else if (news instanceof News.Retraction retraction) {
      Span span = retraction.span();
      update(
          "DELETE FROM coverage WHERE rowid = (SELECT max(rowid) FROM coverage WHERE to_time = ? AND from_time = ? AND incident = ? AND node = ? AND channel = ?)",
          span.to(),
          span.from(),
          retraction.incident(),
          span.node(),
          span.channel());
    } else if (news instanceof News.Enclosure range) {
      update(
          "INSERT INTO ranges VALUES (?, ?, ?, ?, ?, ?, ?, ?)",
          range.node(),
          range.channel(),
          range.from(),
          range.to(),
          range.low(),
          range.high(),
          range.slope(),
          range.status().toString());
    } else if (news instanceof News.Wellbeing wellbeing) {
      Health health = wellbeing.health();
      update(
          "INSERT OR REPLACE INTO health VALUES (?, ?, ?, ?, ?)",
          wellbeing.node(),
          health.restarts(),
          health.droppedWindows(),
          health.sensorErrors(),
          health.refusedFrames());
    }
  }

  /** SQLite may have rolled back by itself, and a statement that failed cannot be used again. */
  private void abandon(SQLException cause) {
    try (Statement rollback = db.createStatement()) {
      for (PreparedStatement statement : statements.values()) {
        statement.close();
      }
      rollback.execute("ROLLBACK");
    } catch (SQLException e) {
      cause.addSuppressed(e);
    } finally {
      statements.clear();
    }
  }

  private void update(String sql, @Nullable Object... values) throws SQLException {
    try {
      prepared(sql, values).execute();
    } catch (SQLException e) {
      statements.remove(sql);
      throw e;
    }
  }

  private long number(String sql, Object... values) throws SQLException {
    try (ResultSet row = prepared(sql, values).executeQuery()) {
      row.next();
      return row.getLong(1);
    }
  }

  private PreparedStatement prepared(String sql, @Nullable Object... values) throws SQLException {
    PreparedStatement statement = statements.get(sql);
    if (statement == null) {
      statement = db.prepareStatement(sql);
      statements.put(sql, statement);
    }
    for (int i = 0; i < values.length; i++) {
      statement.setObject(i + 1, values[i]);
    }
    return statement;
  }

  private static byte[] deflate(byte[] bytes) {
    ByteArrayOutputStream packed = new ByteArrayOutputStream();
    try (OutputStream out = new DeflaterOutputStream(packed)) {
      out.write(bytes);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return packed.toByteArray();
  }
}
