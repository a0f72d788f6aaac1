package org.motewatch.testbed.load;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.motewatch.protocol.time.Micros.DAY;
import static org.motewatch.protocol.time.Micros.HOUR;
import static org.motewatch.protocol.time.Micros.MINUTE;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.motewatch.gateway.core.news.News;
import org.motewatch.gateway.daemon.GatewayDaemon;
import org.motewatch.gateway.store.Database;
import org.motewatch.gateway.store.Store;
import org.motewatch.gateway.store.StoredHistory;
import org.motewatch.profiles.InputException;
import org.motewatch.testbed.generate.Greenhouse;

/** The gateway's real database, through power cuts, backups and damage. */
class RestartTest {
  private static final long START = Greenhouse.START;
  private static final List<String> HISTORY =
      List.of(
          "SELECT json_array(node, channel, from_time, to_time, low, high, slope, status) FROM ranges ORDER BY 1",
          "SELECT json_array(node, name, from_time, to_time, low) FROM standing JOIN channels ON id = channel ORDER BY 1",
          "SELECT json_array(id, kind, nodes, start_time, end_time, decided, withdrawn) FROM incidents ORDER BY id",
          "SELECT json_array(name, heard, reports, in_time) FROM nodes ORDER BY name");

  @TempDir Path folder;

  @Test
  void powerCutsLeaveTheHistoryOfAnUnbrokenRunThoughItsRangesWereNotFiled() throws IOException {
    LoadSite unbroken = site("unbroken");
    LoadSite broken = site("broken");
    List<StandIn> steady = unbroken.standIns(START);
    List<StandIn> shaken = broken.standIns(START);
    try (Rehearsal one = new Rehearsal(unbroken, steady, START)) {
      for (int stretch = 0; stretch < 12; stretch++) {
        long from = START + 4 * HOUR * stretch;
        try (Rehearsal other = new Rehearsal(broken, shaken, from + (stretch == 0 ? 0 : MINUTE))) {
          long window = broken.windows().indexAt(from);
          steady.get(stretch).reportImpossibleReading(window);
          shaken.get(stretch).reportImpossibleReading(window);
          one.runUntil(from + 4 * HOUR);
          other.runUntil(from + 4 * HOUR);
          if (stretch % 4 == 3) {
            other.file();
          }
        }
      }
      one.file();
    }

    for (String table : HISTORY) {
      assertThat(rows(broken, table)).hasSizeGreaterThan(10).isEqualTo(rows(unbroken, table));
    }
  }

  @Test
  void aBacklogIsJudgedFromCheckpointsThatOutliveARestart() throws IOException {
    LoadSite site = site("site");
    List<StandIn> nodes = site.standIns(START);
    try (Rehearsal before = new Rehearsal(site, nodes, START)) {
      before.runUntil(START + DAY);
      before.stop();
    }
    nodes.get(0).reportImpossibleReading(site.windows().indexAt(START + DAY));
    try (Rehearsal deaf = new Rehearsal(site, List.of(), START + DAY + MINUTE)) {
      deaf.runUntil(START + 2 * DAY);
    }
    try (Rehearsal after = new Rehearsal(site, nodes, START + 2 * DAY + MINUTE)) {
      after.runUntil(START + 3 * DAY);
    }

    assertThat(rows(site, "SELECT start_time FROM incidents WHERE kind = 'range'"))
        .containsExactly(Long.toString(START + DAY + 7 * MINUTE));
  }

  @Test
  void afterABackupIsRestoredWhatItLacksIsAGapAndNewRangesShowAtOnce() throws IOException {
    LoadSite site = site("site");
    List<StandIn> nodes = site.standIns(START);
    Path backup = folder.resolve("backup.db");
    try (Rehearsal before = new Rehearsal(site, nodes, START)) {
      before.runUntil(START + 4 * HOUR);
      try (Database db = Database.open(site.config().database())) {
        new Store(db).backUp(backup);
      }
      before.runUntil(START + 8 * HOUR);
    }
    Files.move(backup, site.config().database(), StandardCopyOption.REPLACE_EXISTING);
    try (Rehearsal after = new Rehearsal(site, nodes, START + 8 * HOUR + MINUTE)) {
      after.runUntil(START + 10 * HOUR);
      after.file();
    }

    assertThat(
            rows(
                site,
                "SELECT DISTINCT node FROM ranges WHERE status = 'gap' AND to_time - from_time > "
                    + 3 * HOUR))
        .hasSameSizeAs(nodes);
    assertThat(
            rows(
                site,
                "SELECT DISTINCT channel FROM standing WHERE from_time > " + (START + 8 * HOUR)))
        .hasSize(2 * nodes.size());
  }

  @Test
  void aNodesPowerCutShowsAsAGapAtOnce() throws IOException {
    LoadSite site = site("site");
    long back = START + 6 * HOUR;
    try (Rehearsal before = new Rehearsal(site, site.standIns(START), START)) {
      before.runUntil(START + 4 * HOUR);
    }
    try (Rehearsal after = new Rehearsal(site, site.standIns(back), back)) {
      after.runUntil(back + HOUR);
      after.file();
    }

    List<News.Enclosure> during = new ArrayList<>();
    try (Database db = Database.open(site.config().database())) {
      new StoredHistory(db, site.config().outline(), OptionalLong::empty)
          .enclosures("1", "temperature", back - HOUR, back - MINUTE, during::add);
    }
    assertThat(during).extracting(News.Enclosure::status).containsExactly(News.Status.GAP);
    assertThat(during.get(0).low()).isNaN();
    assertThat(rows(site, "SELECT DISTINCT node FROM ranges WHERE status = 'gap'")).hasSize(12);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          UPDATE snapshot SET state = substr(state, 2)  | is damaged
          UPDATE pages SET bytes = substr(bytes, 1, 50) | is damaged
          DELETE FROM pages                             | lacks a page
          """)
  void aSnapshotThatCannotBeReadIsNamedWithAWayOut(String damage, String words) throws IOException {
    LoadSite site = site("site");
    try (Rehearsal run = new Rehearsal(site, site.standIns(START), START)) {
      run.runUntil(START + HOUR);
    }
    try (Database db = Database.open(site.config().database())) {
      db.update(damage);
    }

    assertThatThrownBy(new GatewayDaemon(site.config(), Optional.empty(), news -> {})::run)
        .isInstanceOf(InputException.class)
        .hasMessageContainingAll("gateway.db", words, "restore a backup");
  }

  private LoadSite site(String name) throws IOException {
    return LoadSite.provision(folder.resolve(name), 12, "period = '1min'");
  }

  private static List<String> rows(LoadSite site, String sql) {
    try (Database db = Database.open(site.config().database())) {
      return db.list(sql, row -> row.getString(1));
    }
  }
}
