package org.motewatch.testbed.field;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.motewatch.protocol.time.Micros.HOUR;
import static org.motewatch.protocol.time.Micros.MILLISECOND;
import static org.motewatch.protocol.time.Micros.MINUTE;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.motewatch.gateway.core.news.Finding;
import org.motewatch.gateway.core.news.Kind;
import org.motewatch.gateway.core.news.News;
import org.motewatch.gateway.views.Cells;
import org.motewatch.gateway.views.Json;
import org.motewatch.profiles.port.Ports;
import org.motewatch.protocol.record.Report;
import org.motewatch.site.file.SiteReader;
import org.motewatch.site.provision.Provision;
import org.motewatch.site.table.Tables;
import org.motewatch.testbed.generate.Greenhouse;
import org.motewatch.testbed.generate.Mishap;
import org.motewatch.testbed.generate.Mishap.Cause;
import org.motewatch.testbed.replay.Progress;
import org.motewatch.testbed.replay.Replay;
import org.motewatch.testbed.replay.Summary;
import org.motewatch.testbed.replay.Tuning;

/** Real agents and a real gateway, three hops deep, over pseudo-terminals and a harmful air. */
@Timeout(240)
class FieldSiteIT {
  private static final int SPEED = 600;
  private static final long LEAD = 2 * HOUR;
  private static final Greenhouse SITE = new Greenhouse(4, 9 * HOUR, 2 * MINUTE, 1);
  private static final List<Mishap> STORY =
      List.of(
          new Mishap(Cause.SPIKE, 3, 0, Greenhouse.START + 100 * MINUTE, 2 * MINUTE, 9),
          new Mishap(Cause.OFFSET, 4, 0, Greenhouse.START + 150 * MINUTE, 4 * HOUR, 7),
          new Mishap(Cause.LOCAL_HEAT, 1, 0, Greenhouse.START + 4 * HOUR, HOUR, 12),
          new Mishap(Cause.STUCK, 2, 1, Greenhouse.START + 6 * HOUR, 2 * HOUR, 0));

  /** Hops from the gateway, for it and for each node. */
  private static final List<Integer> DEPTH = List.of(0, 1, 2, 3, 3);

  @TempDir Path folder;
  private final Ether ether = new Ether();
  private final List<Cable> cables = new ArrayList<>();
  private final Map<Integer, Program> programs = new TreeMap<>();
  private Path config;
  private long started;

  @AfterEach
  void stopAll() {
    programs.values().forEach(Program::kill);
    ether.close();
    cables.forEach(Cable::close);
  }

  @Test
  void withALeafARelayAndTheGatewayKilledEveryAcknowledgedReportIsStoredOnce() throws Exception {
    build("telosb");
    restart(4, 2 * HOUR, 20 * MINUTE);
    restart(2, 3 * HOUR, 40 * MINUTE);
    restart(0, 5 * HOUR, 30 * MINUTE);
    restart(1, 7 * HOUR, 0);
    finish();

    Inspector database = new Inspector(config);
    assertThat(database.assertEveryRecordIsStoredOnce()).isEqualTo(7);
    assertThat(database.records()).filteredOn(Report.class::isInstance).hasSizeGreaterThan(40);
    assertThat(database.rows("SELECT node FROM health WHERE restarts = 1"))
        .containsExactlyInAnyOrder("1", "2", "4");
    assertThat(database.rows("SELECT DISTINCT node FROM ranges WHERE status = 'gap'"))
        .containsExactlyInAnyOrder("1", "2", "4");
  }

  @Test
  void withOnlyTheGatewayKilledItsIncidentsAreThoseOfReplay() throws Exception {
    build("xbee-zigbee");
    Inspector database = new Inspector(config);
    Await.until(
        "the offset is open",
        () -> !database.rows("SELECT id FROM incidents WHERE kind = 'offset'").isEmpty());
    List<String> offset =
        database.rows("SELECT id || ' ' || decided FROM incidents WHERE kind = 'offset'");
    restart(0, 210 * MINUTE, 2 * HOUR);
    finish();

    Summary replay =
        new Replay(
                Tables.of(folder.resolve("readings.csv")),
                Optional.of(folder.resolve("layout.csv")),
                Tuning.defaults(),
                folder.resolve("replay"))
            .run(Progress.SILENT);
    List<Finding> expected = replay.incidents().stream().map(News.Incident::finding).toList();
    String standing =
        " FROM incidents WHERE NOT withdrawn AND kind != 'silent' ORDER BY start_time";
    assertThat(expected)
        .extracting(Finding::kind)
        .containsExactly(Kind.SPIKE, Kind.OFFSET, Kind.LOCAL, Kind.STUCK);
    assertThat(
            database.rows(
                "SELECT verdict || ' ' || kind || ' ' || nodes || ' ' || channels" + standing))
        .isEqualTo(
            expected.stream()
                .map(
                    one ->
                        one.verdict()
                            + " "
                            + one.kind()
                            + " "
                            + Json.text(one.nodes())
                            + " "
                            + Json.text(one.channels()))
                .toList());
    for (int i = 0; i < expected.size(); i++) {
      assertThat(Long.parseLong(database.rows("SELECT start_time" + standing).get(i)))
          .isCloseTo(expected.get(i).start(), within(SITE.period()));
      assertThat(Long.parseLong(database.rows("SELECT end_time" + standing).get(i)))
          .isCloseTo(expected.get(i).end(), within(SITE.period()));
    }
    assertThat(database.rows("SELECT id || ' ' || decided FROM incidents WHERE kind = 'offset'"))
        .as("the open incident went on")
        .isEqualTo(offset);
    database.assertEveryRecordIsStoredOnce();
  }

  private void build(String radio) throws Exception {
    SITE.write(STORY, folder);
    ether.harm = 0.2;
    ether.repeats = 0.05;
    ether.inRange = (from, to) -> Math.abs(DEPTH.get(from) - DEPTH.get(to)) <= 1;
    for (int station = 0; station <= SITE.nodes(); station++) {
      cables.add(new Cable(folder, "cable" + station));
      ether.add(
          Contract.profile(radio), Cable.port(cables.get(station).radioEnd).open(9600), false);
    }
    StringBuilder text =
        new StringBuilder(
            "period = '2min'\nclock = { start = "
                + Cells.time(Greenhouse.START - LEAD)
                + ", speed = "
                + SPEED
                + " }\n");
    text.append(
        "radios.air = { profile = '"
            + radio
            + "', port = '"
            + cables.get(0).hostEnd
            + "', range_metres = 1 }\n");
    text.append("http.port = " + Ports.free(0) + "\n");
    for (int node = 1; node <= SITE.nodes(); node++) {
      text.append(
          "[nodes."
              + node
              + "]\nx = "
              + SITE.place(node).x()
              + "\ny = "
              + SITE.place(node).y()
              + "\nport = '"
              + cables.get(node).hostEnd
              + "'\n");
      text.append("parent = '" + (node == 1 ? "gateway" : DEPTH.get(node) - 1) + "'\n");
      text.append(
          "sensors = [{ type = 'csv', path = '../../readings.csv', channels = ['temperature', 'humidity'] }]\n");
    }
    config = folder.resolve("config");
    Provision.run(
        SiteReader.read(Files.writeString(folder.resolve("site.toml"), text)), config, List.of());
    // The site's clock starts with the gateway, so a first build of the program must be over.
    try (Program build = new Program("../motewatch", "--version")) {
      assertThat(build.exitStatus()).isZero();
    }
    for (int station = SITE.nodes(); station >= 0; station--) {
      launch(station);
    }
    started = System.nanoTime();
  }

  private void launch(int station) throws Exception {
    programs.put(
        station,
        station == 0 ? Program.gateway(config) : Program.agent(config, String.valueOf(station)));
    programs.get(station).said("has started");
  }

  private void restart(int station, long at, long downFor) throws Exception {
    sleepUntil(at);
    programs.get(station).kill();
    sleepUntil(at + downFor);
    launch(station);
  }

  /** The leaves stop first. An outbox with nothing but its header has had all acknowledged. */
  private void finish() throws Exception {
    sleepUntil(SITE.duration() + 40 * MINUTE);
    ether.harm = 0;
    for (int node = SITE.nodes(); node > 0; node--) {
      Path outbox = config.resolve("nodes/" + node + ".state/outbox");
      assertThat(programs.get(node).terminate()).isZero();
      assertThat(outbox).hasSize(9);
    }
    Thread.sleep(2 * 16 * MINUTE / SPEED / MILLISECOND);
    assertThat(programs.get(0).terminate()).isZero();
  }

  private void sleepUntil(long siteTime) throws InterruptedException {
    TimeUnit.NANOSECONDS.sleep(started + 1000 * (LEAD + siteTime) / SPEED - System.nanoTime());
  }
}
