package org.motewatch.testbed.field;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.StandardCopyOption.REPLACE_EXISTING;
import static java.nio.file.StandardOpenOption.APPEND;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;
import static org.motewatch.protocol.time.Micros.DAY;
import static org.motewatch.protocol.time.Micros.HOUR;
import static org.motewatch.protocol.time.Micros.MINUTE;
import static org.motewatch.protocol.time.Micros.NEVER;

import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Random;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.FutureTask;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.motewatch.agent.daemon.AgentConfig;
import org.motewatch.agent.daemon.AgentDaemon;
import org.motewatch.agent.daemon.DiskOutbox;
import org.motewatch.gateway.core.news.Kind;
import org.motewatch.gateway.core.news.News;
import org.motewatch.gateway.daemon.DurableCore;
import org.motewatch.gateway.daemon.GatewayConfig;
import org.motewatch.gateway.daemon.GatewayDaemon;
import org.motewatch.gateway.store.Database;
import org.motewatch.gateway.store.Store;
import org.motewatch.gateway.store.StoredHistory;
import org.motewatch.gateway.views.History;
import org.motewatch.gateway.views.IncidentQuery;
import org.motewatch.gateway.views.IncidentState;
import org.motewatch.gateway.views.NodeState;
import org.motewatch.profiles.Section;
import org.motewatch.profiles.port.Daemons;
import org.motewatch.profiles.port.Ports;
import org.motewatch.profiles.station.ServiceGroup;
import org.motewatch.profiles.station.StationFile;
import org.motewatch.protocol.time.Micros;
import org.motewatch.site.file.SiteReader;
import org.motewatch.site.provision.Provision;

/**
 * Today's code on what version 0.1 stored. In eight hours of that site, north had an alarm that
 * ended (1), east a fault (4), and south an alarm that was acknowledged (5). West lost its link
 * (6), and its outbox holds a fault and an alarm. North's second alarm (8) came after the snapshot
 * that the backup holds.
 */
@Timeout(120)
class ReleasedFilesTest {
  private static final long START = Micros.of(Instant.parse("2026-05-04T00:00:00Z"));
  private static final String STOPPED = "config/gateway.state/gateway.db";
  private static final String BACKUP = "backup.db";
  private static final List<String> HISTORY =
      List.of(
          "SELECT json_array(id, verdict, kind, nodes, channels, start_time, end_time, decided, reason, withdrawn, acknowledged) FROM incidents",
          "SELECT json_array(incident, channel, from_time, to_time) FROM coverage",
          "SELECT json_array(node, channel, from_time, to_time, low, high, slope, status) FROM ranges",
          "SELECT json_array(name, heard, reports, bytes) FROM nodes",
          "SELECT json_array(outlet, incident, event, time, body) FROM deliveries");

  @TempDir Path folder;
  @AutoClose private final Kept kept = new Kept();
  private Path site;
  private Path config;
  private Inspector database;

  @BeforeEach
  void copySite() throws IOException {
    site = Released.copy("site", folder.resolve("site"));
    config = site.resolve("config");
    database = new Inspector(config);
  }

  @ParameterizedTest
  @ValueSource(strings = {STOPPED, BACKUP})
  void aDatabaseOpensWithItsWholeHistory(String file) throws Exception {
    useDatabase(file);
    List<List<String>> before = history();
    GatewayConfig gateway = GatewayConfig.read(Provision.gatewayFile(config));

    try (Database db = Database.open(gateway.database())) {
      History history = new StoredHistory(db, gateway.outline(), OptionalLong::empty);
      assertThat(history.incidents(IncidentQuery.ALL))
          .extracting(
              IncidentState::id,
              one -> one.finding().kind(),
              IncidentState::isOpen,
              one -> one.acknowledged() != NEVER)
          .containsExactlyInAnyOrder(
              tuple(1L, Kind.LIMIT, false, false),
              tuple(2L, Kind.OFFSET, false, false),
              tuple(4L, Kind.RANGE, false, false),
              tuple(5L, Kind.LIMIT, true, true),
              tuple(6L, Kind.SILENT, true, false),
              tuple(7L, Kind.OFFSET, true, false),
              tuple(8L, Kind.LIMIT, true, false),
              tuple(9L, Kind.OFFSET, true, false));
      long impossible = START + 190 * MINUTE;
      assertThat(history.verdicts("east", "humidity", START, impossible).at(impossible, 150))
          .extracting(flag -> flag.incident().id())
          .isEqualTo(4L);
      List<News.Enclosure> ranges = new ArrayList<>();
      history.enclosures("south", "temperature", START + HOUR, START + HOUR, ranges::add);
      assertThat(ranges).singleElement().matches(one -> one.low() > 3 && one.high() < 5.5);
    }
    assertThat(history()).isEqualTo(before).noneMatch(List::isEmpty);
  }

  @ParameterizedTest
  @ValueSource(strings = {STOPPED, BACKUP})
  void theGatewayGoesOnAndItsAlarmsStayAsTheyWere(String file) throws Exception {
    useDatabase(file);
    String alarms =
        "SELECT json_array(id, nodes, start_time, end_time, stage, acknowledged) FROM incidents WHERE kind = 'limit'";
    List<String> before = database.rows(alarms);

    goOn(config);
    goOn(config);

    assertThat(database.rows(alarms)).hasSize(3).isEqualTo(before);
    assertThat(database.rows("SELECT min(id) FROM incidents WHERE decided > " + (START + 7 * HOUR)))
        .as("the nodes' silence since then takes the next id")
        .containsExactly("10");
  }

  @ParameterizedTest
  @ValueSource(strings = {STOPPED, BACKUP})
  void anOutboxReachesTheGatewayWhichJudgesItFromAnOldCheckpoint(String file) throws Exception {
    useDatabase(file);
    List<String> waiting = recordsOfWest();
    List<String> alerts = database.rows("SELECT body FROM deliveries WHERE event = 'start'");
    List<String> posted = new CopyOnWriteArrayList<>();
    usePorts(webhook(posted));
    StringBuilder readings = new StringBuilder("time,temperature,humidity\n");
    for (long time = START + 8 * HOUR; time < START + 100 * HOUR; time += MINUTE) {
      readings.append(Micros.toInstant(time)).append(",-4.3,58\n");
    }
    Files.writeString(site.resolve("readings.csv"), readings);

    runGatewayAndWest();

    String west = "FROM incidents WHERE nodes = '[\"west\"]' AND NOT withdrawn AND kind = ";
    Await.until(
        "the backlog is judged", () -> !database.rows("SELECT id " + west + "'range'").isEmpty());
    assertThat(database.rows("SELECT start_time " + west + "'range'"))
        .containsExactly(Long.toString(START + 270 * MINUTE));
    assertThat(database.rows("SELECT start_time " + west + "'limit' ORDER BY id"))
        .startsWith(Long.toString(START + 330 * MINUTE));
    assertThat(database.rows("SELECT hex(payload) FROM journal"))
        .containsOnlyOnceElementsOf(waiting);
    assertThat(database.rows("SELECT id FROM incidents WHERE kind = 'limit' AND stage = 'open'"))
        .contains("5", "8");
    assertThat(database.rows("SELECT id FROM incidents WHERE acknowledged")).containsExactly("5");
    assertThat(database.rows("SELECT id FROM incidents WHERE id < 5 AND stage = 'ended'"))
        .containsExactly("1", "2", "4");
    Await.until("the alerts that waited are sent", () -> posted.containsAll(alerts));
  }

  @Test
  void aFolderOfWatchKeepsItsDevicesAndItsAlarm() throws Exception {
    Path watch = Released.copy("watch", folder.resolve("watch"));

    goOn(watch);

    GatewayConfig gateway = GatewayConfig.read(Provision.gatewayFile(watch));
    try (Database db = Database.open(gateway.database())) {
      History history = new StoredHistory(db, gateway.outline(), OptionalLong::empty);
      assertThat(history.nodes())
          .extracting(NodeState::name)
          .containsExactly("proxy", "freezer", "hall");
      assertThat(history.incidents(IncidentQuery.OPEN))
          .filteredOn(one -> one.finding().kind() == Kind.LIMIT)
          .extracting(IncidentState::id, one -> one.finding().nodes())
          .containsExactly(tuple(1L, List.of("freezer")));
    }
  }

  @Test
  void provisioningAgainKeepsEveryKey() throws IOException {
    Path watch = Released.copy("watch", folder.resolve("watch"));

    Provision.run(SiteReader.read(site.resolve("site.toml")), config, List.of());
    Provision.run(SiteReader.read(watch.resolve("site.toml")), watch, List.of());

    for (String file :
        List.of(
            "site/config/gateway.properties",
            "site/config/nodes/west.properties",
            "watch/gateway.properties",
            "watch/nodes/proxy.properties")) {
      assertThat(secrets(folder.resolve(file)))
          .isNotEmpty()
          .isEqualTo(secrets(Released.file(file)));
    }
    for (String file : List.of("site/config/keys.properties", "watch/keys.properties")) {
      assertThat(Section.read(folder.resolve(file)))
          .containsAllEntriesOf(Section.read(Released.file(file)));
    }
  }

  @Test
  void historyIsBoundedOnlyWhereTheOwnerHasAskedForIt() throws IOException {
    Path file = Provision.gatewayFile(config);
    Path siteFile = site.resolve("site.toml");
    assertThat(bounds(file)).as("the old defaults").containsExactly(NEVER, Long.MAX_VALUE);

    Files.writeString(file, Files.readString(file).replace("days=400", "days=30"));
    assertThat(bounds(file)).containsExactly(30 * DAY, Long.MAX_VALUE);

    Provision.run(SiteReader.read(siteFile), config, List.of());
    assertThat(bounds(file)).containsExactly(NEVER, Long.MAX_VALUE);

    Files.writeString(
        siteFile, "gateway = { retention_days = 400, database_megabytes = 1024 }\n", APPEND);
    Provision.run(SiteReader.read(siteFile), config, List.of());
    assertThat(bounds(file)).containsExactly(400 * DAY, 1024L << 20);
  }

  private static List<Long> bounds(Path file) {
    GatewayConfig gateway = GatewayConfig.read(file);
    return List.of(gateway.retention(), gateway.mostBytes());
  }

  private static List<Map.Entry<String, String>> secrets(Path file) {
    return Section.read(file).entrySet().stream()
        .filter(one -> one.getKey().matches(".*(key|token|site-id|number)"))
        .toList();
  }

  private void useDatabase(String file) throws IOException {
    Files.copy(Released.file("site/" + file), site.resolve(STOPPED), REPLACE_EXISTING);
  }

  private List<List<String>> history() throws Exception {
    List<List<String>> tables = new ArrayList<>();
    for (String table : HISTORY) {
      tables.add(database.rows(table));
    }
    return tables;
  }

  /** Runs the gateway for two hours in which no node is heard, and stops it. */
  private static void goOn(Path config) {
    GatewayConfig gateway = GatewayConfig.read(Provision.gatewayFile(config));
    try (Database db = Database.create(gateway.database())) {
      Store store = new Store(db);
      long start = store.latestTime();
      DurableCore core =
          new DurableCore(gateway, store, start, (port, link, frame) -> {}, any -> {});
      for (long now = start; now < start + 2 * HOUR; now += 10 * MINUTE) {
        core.advance(now);
        core.tidyAfter(core.commit(true));
      }
      core.takeSnapshot();
      core.commit(true);
    }
  }

  private List<String> recordsOfWest() throws IOException {
    Path copy = Files.copy(config.resolve("nodes/west.state/outbox"), folder.resolve("outbox"));
    try (DiskOutbox outbox = new DiskOutbox(copy, new Random(1))) {
      assertThat(outbox.kept()).hasSizeGreaterThan(10).anyMatch(parcel -> parcel.urgent());
      return outbox.kept().stream()
          .map(parcel -> HexFormat.of().withUpperCase().formatHex(parcel.payload()))
          .toList();
    }
  }

  private int webhook(List<String> posted) throws IOException {
    HttpServer server =
        HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    server.createContext(
        "/",
        exchange -> {
          posted.add(new String(exchange.getRequestBody().readAllBytes(), UTF_8));
          exchange.sendResponseHeaders(204, -1);
          exchange.close();
        });
    server.start();
    kept.add(() -> server.stop(0));
    return server.getAddress().getPort();
  }

  /** Nothing else in the files is changed. */
  private void usePorts(int webhook) throws IOException {
    String radio = ":" + Ports.free(0);
    for (Path file : List.of(Provision.gatewayFile(config), Provision.nodeFile(config, "west"))) {
      Files.writeString(
          file,
          Files.readString(file)
              .replace("=17480", "=" + Ports.free(0))
              .replace(":17481", radio)
              .replace(":17482", ":" + webhook));
    }
  }

  private void runGatewayAndWest() {
    GatewayConfig gateway = GatewayConfig.read(Provision.gatewayFile(config));
    AgentConfig west = AgentConfig.of(StationFile.read(Provision.nodeFile(config, "west")));
    try (Database db = Database.open(gateway.database())) {
      // The site's fast clock is to go on from where it stopped, and not from years later.
      db.update("DELETE FROM facts WHERE name = 'born'");
    }
    ServiceGroup daemons =
        new ServiceGroup()
            .add(gateway.station(), new GatewayDaemon(gateway, Optional.empty(), any -> {}))
            .add(west.station(), new AgentDaemon(west, Optional.empty()));
    FutureTask<Boolean> running =
        new FutureTask<>(
            () -> {
              daemons.run();
              return true;
            });
    Daemons.thread("daemons", running::run).start();
    kept.add(
        () -> {
          daemons.stop();
          running.get();
        });
  }
}
