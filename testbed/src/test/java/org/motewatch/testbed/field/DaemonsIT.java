package org.motewatch.testbed.field;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.motewatch.protocol.time.Micros.SECOND;

import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.SecureRandom;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.motewatch.profiles.Profiles;
import org.motewatch.profiles.framing.Deframer;
import org.motewatch.profiles.framing.Framing;
import org.motewatch.profiles.framing.LengthFraming;
import org.motewatch.profiles.port.Daemons;
import org.motewatch.profiles.port.Line;
import org.motewatch.profiles.port.PortName;
import org.motewatch.profiles.port.Ports;
import org.motewatch.profiles.station.StateFolder;
import org.motewatch.profiles.station.StationFile;
import org.motewatch.protocol.link.LinkHost;
import org.motewatch.protocol.link.Links;
import org.motewatch.protocol.link.Parcel;
import org.motewatch.protocol.link.ParentLink;
import org.motewatch.protocol.link.Station;
import org.motewatch.protocol.record.Gap;
import org.motewatch.protocol.record.Origin;
import org.motewatch.protocol.seal.Secret;
import org.motewatch.protocol.wire.RecordCodec;
import org.motewatch.site.file.SiteReader;
import org.motewatch.site.provision.Provision;
import org.motewatch.site.table.Tables;
import org.motewatch.testbed.replay.Progress;
import org.motewatch.testbed.replay.Replay;
import org.motewatch.testbed.replay.Tuning;

/** A real gateway and agents on loopback TCP, in real time, with a sample five times a second. */
@Timeout(180)
class DaemonsIT {
  @TempDir Path folder;
  @AutoClose private final Kept kept = new Kept();
  private Path config;
  private Inspector database;
  private int port;

  @BeforeEach
  void provisionTwoNodes() throws IOException {
    port = Ports.free(0);
    config = folder.resolve("config");
    database = new Inspector(config);
    read(20);
    provision(4, "a", "b");
  }

  @Test
  void anAlarmOutlivesRestartsAndChangesToTheSiteAndASecondInstanceIsRefused() throws Exception {
    Program gateway = kept.add(Program.gateway(config)).said("has started");
    Program agent = kept.add(Program.agent(config, "a")).said("has the gateway's time");
    assertThat(kept.add(Program.gateway(config)).said("already running").exitStatus()).isEqualTo(2);
    assertThat(kept.add(Program.agent(config, "a")).said("already running").exitStatus())
        .isEqualTo(2);
    read(1);
    gateway.said("event (limit) at a").said("fault (silent) at b");
    List<String> alarm =
        database.rows("SELECT id FROM incidents WHERE kind = 'limit' AND end_time IS NULL");

    gateway.kill();
    provision(4, "a", "c");
    gateway = kept.add(Program.gateway(config)).said("fault (silent) at c");
    read(20);
    gateway.said("#" + alarm.get(0) + " ended");
    assertThat(database.rows("SELECT id FROM incidents WHERE kind = 'limit'")).isEqualTo(alarm);
    assertThat(
            database.rows(
                "SELECT id FROM incidents WHERE nodes ->> 0 = 'b' AND end_time IS NULL AND NOT withdrawn"))
        .isEmpty();

    assertThat(agent.terminate()).isZero();
    assertThat(gateway.terminate()).isZero();
    provision(6, "a");
    assertThat(kept.add(Program.gateway(config)).said("has started").terminate()).isZero();
    assertThat(database.rows("SELECT id FROM incidents WHERE end_time IS NULL AND NOT withdrawn"))
        .as("other windows end them all")
        .isEmpty();
    Path raw = config.resolve("nodes/a.state/raw.csv");
    assertThat(
            new Replay(
                    Tables.of(raw), Optional.empty(), Tuning.defaults(), folder.resolve("replay"))
                .run(Progress.SILENT)
                .facts()
                .toString())
        .contains("every 0.2 s");
  }

  @Test
  void aCardThatIsFlashedAgainIsAcceptedAgain() throws Exception {
    kept.add(Program.gateway(config)).said("has started");
    for (int flash = 1; flash <= 2; flash++) {
      assertThat(kept.add(Program.agent(config, "a")).said("has the gateway's time").terminate())
          .isZero();
      Files.move(config.resolve("nodes/a.state"), folder.resolve("old card " + flash));
    }

    assertThat(database.assertEveryRecordIsStoredOnce()).isEqualTo(2);
  }

  @Test
  void fullDisksStopAcknowledgementsLoseNothingAndMendByThemselves() throws Exception {
    Program gateway = kept.add(Program.gateway(config)).said("has started");
    Program agent = kept.add(Program.agent(config, "a")).said("has the gateway's time");
    Path outbox = config.resolve("nodes/a.state/outbox");

    gateway.setDiskFull(true);
    read(1);
    gateway.said("nothing is acknowledged until");
    Await.until("the node holds its news", () -> Files.size(outbox) > 100);
    agent.setDiskFull(true);
    agent.said("nothing new is sent");
    gateway.setDiskFull(false);
    agent.setDiskFull(false);

    gateway.said("database: works again").said("event (limit) at a");
    Await.until(
        "the alarm is stored",
        () -> !database.rows("SELECT id FROM incidents WHERE kind = 'limit'").isEmpty());
    assertThat(agent.said("outbox: works again").terminate()).isZero();
    assertThat(Files.size(outbox)).as("only its header is left").isLessThan(16);
    assertThat(database.assertEveryRecordIsStoredOnce()).isEqualTo(1);
  }

  @Test
  void wrongKeysReplaysAndImpostorsAreRefusedAndCountedAndNoiseStarvesNobody() throws Exception {
    Program gateway = kept.add(Program.gateway(config)).said("has started");
    Links real = StationFile.read(Provision.nodeFile(config, "b")).radios().get(0).links();
    ParentLink link = real.parents().get(0);
    Links wrongKey =
        new Links(
            real.node(),
            List.of(new ParentLink(link.link(), Secret.random(new Random(1)), 0, link.noticeKey())),
            List.of(),
            real.noticeKey());

    assertThat(converse(wrongKey, 1, false)).isFalse();
    assertThat(converse(real, 1, true))
        .as("it is acknowledged, so that it cannot block the link")
        .isTrue();
    Random random = new Random(1);
    for (int i = 0; i < 600; i++) {
      Socket stranger = kept.add(new Socket(InetAddress.getLoopbackAddress(), port));
      byte[] noise = new byte[i % 2 * 500];
      random.nextBytes(noise);
      stranger.getOutputStream().write(noise);
    }
    read(1);
    kept.add(Program.agent(config, "a"));
    gateway.said("event (limit) at a");

    assertThat(gateway.terminate()).isZero();
    assertThat(database.rows("SELECT reason FROM refusals WHERE count > 0"))
        .contains("bad_tag", "replayed", "not_authorised");
    assertThat(database.records()).noneMatch(Gap.class::isInstance);
    assertThat(gateway.lines()).hasSizeLessThan(15);
  }

  /**
   * Sends one record in the name of a node, and every frame twice if told to. True if acknowledged.
   */
  private boolean converse(Links links, int asNode, boolean replaying) throws IOException {
    Framing framing = new LengthFraming(2);
    List<byte[]> frames = new ArrayList<>();
    List<Parcel> delivered = new ArrayList<>();
    LinkHost host =
        new LinkHost() {
          @Override
          public void transmit(int link, byte[] frame) {
            frames.addAll(Collections.nCopies(replaying ? 2 : 1, framing.wrap(frame)));
          }

          @Override
          public void delivered(List<Parcel> parcels) {
            delivered.addAll(parcels);
          }
        };
    Station station = new Station(links, Profiles.builtIn().radio("tcp"), new SecureRandom(), host);
    station.enqueue(
        new Parcel(0, RecordCodec.encode(new Gap(new Origin(asNode, 1, 0), 0, 1)), false), 0, 0);
    long start = Daemons.micros();
    Deframer deframer =
        new Deframer(framing, frame -> station.receive(frame, Daemons.micros() - start));
    try (Line line = PortName.parse("tcp@127.0.0.1:" + port).open(0)) {
      byte[] buffer = new byte[512];
      while (delivered.isEmpty() && Daemons.micros() - start < 4 * SECOND) {
        station.send(Daemons.micros() - start);
        while (!frames.isEmpty()) {
          line.write(frames.remove(0));
        }
        deframer.feed(buffer, line.read(buffer));
      }
    }
    return !delivered.isEmpty();
  }

  private void read(int degrees) throws IOException {
    StateFolder.replace(folder.resolve("temp1_input"), (degrees * 1000 + "\n").getBytes(UTF_8));
  }

  private void provision(int window, String... nodes) throws IOException {
    StringBuilder text =
        new StringBuilder(
            "period = '200ms'\nheartbeat = '2s'\nlimits = 'temperature<2'\nwindow = "
                + window
                + "\n");
    text.append("radios.lan = { profile = 'tcp', host = '127.0.0.1', port = " + port + " }\n");
    text.append("http.port = " + Ports.free(0) + "\n");
    for (String node : nodes) {
      text.append(
          "nodes."
              + node
              + " = { raw_megabytes = 1, sensors = [{ type = 'hwmon', channel = 'temperature', path = '../../temp1' }] }\n");
    }
    Provision.run(
        SiteReader.read(Files.writeString(folder.resolve("site.toml"), text)), config, List.of());
  }
}
