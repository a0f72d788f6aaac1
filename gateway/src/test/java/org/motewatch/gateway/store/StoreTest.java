package org.motewatch.gateway.store;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.motewatch.protocol.time.Micros.DAY;
import static org.motewatch.protocol.time.Micros.MINUTE;
import static org.motewatch.protocol.time.Micros.NEVER;

import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.motewatch.gateway.core.news.Finding;
import org.motewatch.gateway.core.news.Kind;
import org.motewatch.gateway.core.news.News;
import org.motewatch.gateway.core.news.Verdict;
import org.motewatch.profiles.InputException;

class StoreTest {
  @TempDir Path folder;

  @Test
  void oldHistoryGoesOnlyByAgeOrSizeAndNeverAnOpenIncidentOrWhatASnapshotLacks()
      throws SQLException {
    Path file = folder.resolve("gateway ?#.db");
    try (Database db = Database.create(file)) {
      Store store = new Store(db);
      Changes changes = new Changes();
      changes.filing = new Changes.Filing(0);
      for (long time = 0; time < 100 * DAY; time += 10 * MINUTE) {
        changes.journal.add(new Store.Entry(time, Optional.of(ByteBuffer.allocate(100))));
        changes
            .filing
            .ranges()
            .add(new News.Enclosure("a", "t", time, time, 1, 2, 0, News.Status.CONFIRMED));
      }
      Finding lasting =
          new Finding(
              Verdict.FAULT,
              Kind.STUCK,
              List.of("'); DROP TABLE ranges; --"),
              List.of("t"),
              0,
              NEVER,
              1,
              "");
      changes.news.add(new News.Incident(1, 0, lasting));
      changes.news.add(new News.Incident(2, 0, lasting.endedAt(DAY)));
      changes.snapshot = new Store.Saved(0, "", ByteBuffer.allocate(1));
      store.commit(changes, 0);
      Changes later = new Changes();
      later.journal.add(new Store.Entry(0, Optional.empty()));
      store.commit(later, 0);

      store.prune(Long.MIN_VALUE, 98 * DAY, Long.MAX_VALUE);
      assertThat(query(file, "SELECT count(*) FROM ranges")).isEqualTo(100 * DAY / (10 * MINUTE));
      assertThat(query(file, "SELECT count(*) FROM incidents")).isEqualTo(2);
      assertThat(query(file, "SELECT min(time) FROM journal WHERE payload IS NOT NULL"))
          .isEqualTo(91 * DAY);
      assertThat(new Retention(db).first(NEVER)).isZero();

      store.prune(50 * DAY, 98 * DAY, Long.MAX_VALUE);
      assertThat(query(file, "SELECT min(to_time) FROM ranges")).isEqualTo(50 * DAY);
      assertThat(query(file, "SELECT sum(id) FROM incidents")).isEqualTo(1);
      assertThat(new Retention(db).first(NEVER)).isEqualTo(50 * DAY);

      store.prune(0, 98 * DAY, 400_000);
      assertThat(db.usedBytes()).isBetween(300_000L, 400_000L);
      assertThat(query(file, "SELECT count(*) FROM journal WHERE payload IS NULL")).isEqualTo(1);
    }
  }

  @Test
  void aDatabaseOfALaterVersionIsLeftAlone() throws SQLException {
    Path file = folder.resolve("gateway.db");
    Database.create(file).close();
    try (Connection db = DriverManager.getConnection("jdbc:sqlite:" + file);
        Statement statement = db.createStatement()) {
      statement.execute("PRAGMA user_version = 1000");
    }

    assertThatThrownBy(() -> Database.create(file))
        .isInstanceOf(InputException.class)
        .hasMessageContaining("this version");
  }

  private static long query(Path file, String sql) throws SQLException {
    try (Connection db = DriverManager.getConnection("jdbc:sqlite:" + file.toUri());
        Statement statement = db.createStatement();
        ResultSet row = statement.executeQuery(sql)) {
      return row.getLong(1);
    }
  }
}
