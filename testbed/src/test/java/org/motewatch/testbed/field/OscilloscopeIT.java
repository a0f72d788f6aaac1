package org.motewatch.testbed.field;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.motewatch.protocol.time.Micros.HOUR;
import static org.motewatch.protocol.time.Micros.MINUTE;

import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.motewatch.gateway.core.news.Finding;
import org.motewatch.gateway.core.news.Kind;
import org.motewatch.gateway.core.news.News;
import org.motewatch.gateway.views.Cells;
import org.motewatch.gateway.views.Json;
import org.motewatch.profiles.framing.FlagFraming;
import org.motewatch.profiles.port.Line;
import org.motewatch.profiles.port.Ports;
import org.motewatch.protocol.time.Micros;
import org.motewatch.protocol.wire.WireWriter;
import org.motewatch.site.file.SiteReader;
import org.motewatch.site.provision.Provision;
import org.motewatch.site.table.Tables;
import org.motewatch.testbed.generate.Greenhouse;
import org.motewatch.testbed.generate.Mishap;
import org.motewatch.testbed.generate.Mishap.Cause;
import org.motewatch.testbed.replay.Progress;
import org.motewatch.testbed.replay.Replay;
import org.motewatch.testbed.replay.Tuning;

/** Stock motes' frames go through a pseudo-terminal to a real proxy and a real gateway. */
@Timeout(240)
class OscilloscopeIT {
  private static final int SPEED = 600;
  private static final int READINGS = 10;

  /**
   * A frame that is a tenth of a second late is a minute late here, which may move a reading to the
   * next window.
   */
  private static final long A_WINDOW_AND_A_SAMPLE = 9 * MINUTE;

  private static final long LEAD = 2 * HOUR;
  private static final Greenhouse SITE = new Greenhouse(6, 6 * HOUR, MINUTE, 1);
  private static final List<Mishap> STORY =
      List.of(
          new Mishap(Cause.SPIKE, 3, 0, Greenhouse.START + 75 * MINUTE, MINUTE, 9),
          new Mishap(Cause.OFFSET, 4, 0, Greenhouse.START + 115 * MINUTE, HOUR, 7),
          new Mishap(Cause.STUCK, 2, 0, Greenhouse.START + 190 * MINUTE, 2 * HOUR, 0),
          new Mishap(Cause.LOCAL_HEAT, 1, 0, Greenhouse.START + 250 * MINUTE, 45 * MINUTE, 12));

  @TempDir Path folder;
  @AutoClose private final Kept kept = new Kept();

  @Test
  void theIncidentsAreThoseOfReplayOnTheSameReadings() throws Exception {
    StringBuilder table = new StringBuilder("time,node,temperature\n");
    SITE.generate(
        STORY,
        (time, node, values) ->
            table.append(Cells.time(time) + "," + node + "," + values[0] + "\n"));
    List<Finding> expected =
        new Replay(
                Tables.of(Files.writeString(folder.resolve("readings.csv"), table)),
                Optional.empty(),
                Tuning.defaults(),
                folder.resolve("replay"))
            .run(Progress.SILENT).incidents().stream().map(News.Incident::finding).toList();

    Inspector database = play();

    String standing =
        " FROM incidents WHERE NOT withdrawn AND kind != 'silent' ORDER BY start_time";
    assertThat(expected)
        .extracting(Finding::kind)
        .containsExactly(Kind.SPIKE, Kind.OFFSET, Kind.STUCK, Kind.LOCAL);
    assertThat(database.rows("SELECT kind || nodes" + standing))
        .isEqualTo(expected.stream().map(one -> one.kind() + Json.text(one.nodes())).toList());
    assertThat(database.rows("SELECT id FROM incidents WHERE kind = 'silent'")).isEmpty();
    for (int i = 0; i < expected.size(); i++) {
      assertThat(Long.parseLong(database.rows("SELECT start_time" + standing).get(i)))
          .isCloseTo(expected.get(i).start(), within(A_WINDOW_AND_A_SAMPLE));
      assertThat(Long.parseLong(database.rows("SELECT end_time" + standing).get(i)))
          .isCloseTo(expected.get(i).end(), within(A_WINDOW_AND_A_SAMPLE));
    }
  }

  @Test
  void theBaseStationMayBeTheProxysOwnRadioToo() throws Exception {
    Cable cable = kept.add(new Cable(folder, "base"));
    Line baseStation = kept.add(Cable.port(cable.radioEnd).open(115_200));
    String text =
        "radios.air = { profile = 'telosb', port = '%1$s' }\nnodes.hub.sources = [{ type = 'tinyos', port = '%1$s', map = 'oscilloscope' }]"
            .formatted(cable.hostEnd);
    Provision.run(
        SiteReader.read(Files.writeString(folder.resolve("site.toml"), text)), folder, List.of());
    kept.add(Program.agent(folder, "hub")).said("has started");
    Path devices = folder.resolve("nodes/hub.state/devices.properties");

    Await.until(
        "the motes have joined",
        () -> {
          baseStation.write(frames().values().iterator().next().toBytes());
          return Files.exists(devices) && Files.readString(devices).contains("device=6");
        });
  }

  private Inspector play() throws Exception {
    Cable cable = kept.add(new Cable(folder, "base"));
    Line baseStation = kept.add(Cable.port(cable.radioEnd).open(115_200));
    String text =
        """
        period = '1min'
        clock = { start = %s, speed = %d }
        http.port = %d
        radios.lan = { profile = 'tcp', host = '127.0.0.1', port = %d }
        nodes.hub.sources = [{ type = 'tinyos', port = 'serial@%s:telosb', map = 'oscilloscope-temperature' }]
        """
            .formatted(
                Cells.time(Greenhouse.START - LEAD),
                SPEED,
                Ports.free(0),
                Ports.free(0),
                cable.hostEnd);
    Path config = folder.resolve("config");
    Provision.run(
        SiteReader.read(Files.writeString(folder.resolve("site.toml"), text)), config, List.of());
    // The site's clock starts with the gateway, so a first build of the program must be over.
    Program agent = kept.add(Program.agent(config, "hub")).said("has started");
    Program gateway = kept.add(Program.gateway(config)).said("has started");
    Inspector database = new Inspector(config);
    long born = Long.parseLong(database.rows("SELECT value FROM facts WHERE name = 'born'").get(0));

    for (Map.Entry<Long, WireWriter> frames : frames().entrySet()) {
      TimeUnit.MICROSECONDS.sleep(
          born + (LEAD + frames.getKey() - Greenhouse.START) / SPEED - Micros.of(Instant.now()));
      baseStation.write(frames.getValue().toBytes());
    }
    TimeUnit.MICROSECONDS.sleep(30 * MINUTE / SPEED);
    assertThat(agent.terminate()).isZero();
    assertThat(gateway.terminate()).isZero();
    return database;
  }

  /**
   * By the time of sending, which is one interval after a message's last reading. Some come twice.
   */
  private static SortedMap<Long, WireWriter> frames() {
    SortedMap<Long, WireWriter> frames = new TreeMap<>();
    Map<Integer, WireWriter> messages = new HashMap<>();
    SITE.generate(
        STORY,
        (time, mote, values) -> {
          long sample = (time - Greenhouse.START) / MINUTE;
          messages
              .computeIfAbsent(mote, any -> header(mote, sample / READINGS))
              .fixed(Math.round(100 * (values[0] + 39.6)), 2);
          if (sample % READINGS == READINGS - 1) {
            byte[] frame = FlagFraming.HDLC.wrap(messages.remove(mote).toBytes());
            frames
                .computeIfAbsent(time + MINUTE, any -> new WireWriter())
                .bytes(frame)
                .bytes(mote % 3 == 0 ? frame : new byte[0]);
          }
        });
    return frames;
  }

  private static WireWriter header(int mote, long count) {
    // No acknowledgement, an Active Message to all from the mote, its length, the usual group,
    // Oscilloscope.
    WireWriter message =
        new WireWriter()
            .u8(0x45)
            .u8(0)
            .fixed(0xFFFF, 2)
            .fixed(mote, 2)
            .u8(8 + 2 * READINGS)
            .u8(0x22)
            .u8(0x93);
    // The version, a minute in binary milliseconds, the id and the count.
    return message.fixed(0, 2).fixed(60 * 1024, 2).fixed(mote, 2).fixed(count, 2);
  }
}
