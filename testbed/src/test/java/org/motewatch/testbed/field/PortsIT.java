package org.motewatch.testbed.field;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Set;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.motewatch.agent.sensor.Sensor;
import org.motewatch.agent.sensor.SensorSpec;
import org.motewatch.profiles.bridge.Address;
import org.motewatch.profiles.model.RadioProfile;
import org.motewatch.profiles.port.Line;
import org.motewatch.profiles.port.Ports;
import org.motewatch.profiles.port.Radio;
import org.motewatch.profiles.trace.Trace;
import org.motewatch.profiles.trace.TraceWriter;
import org.motewatch.site.file.SiteReader;
import org.motewatch.site.provision.Provision;

/** What goes wrong with serial ports, on real pseudo-terminals. */
@Timeout(120)
class PortsIT {
  @TempDir Path folder;
  private final RadioProfile profile = Contract.profile("kiss");
  private final BlockingQueue<byte[]> heard = new LinkedBlockingQueue<>();

  @Test
  void anAdapterThatIsMissingAndThenPulledComesBackBehindItsLinkWithOneLineEachWayAndNoSpin()
      throws Exception {
    Path link = folder.resolve("usb-host");
    try (Program agent = Program.agent(provision(link), "a")) {
      agent.said("there is no such port; plug the radio in");
      try (Cable first = new Cable(folder, "usb")) {
        agent.said("works again");
        assertThat(first.hostEnd).isEqualTo(link);
      }
      agent.said("was it unplugged?");
      Duration before = agent.processorTime();
      Thread.sleep(3000);
      assertThat(agent.processorTime().minus(before))
          .as("a spin would take all three seconds")
          .isLessThan(Duration.ofSeconds(1));

      try (Cable squatter = new Cable(folder, "other");
          Cable second = new Cable(folder, "usb");
          Line radio = Cable.port(second.radioEnd).open(9600)) {
        assertThat(squatter.hostEnd.toRealPath()).isNotEqualTo(link.toRealPath());
        Await.until("it greets again", () -> radio.read(new byte[64]) > 0);
        Await.until(
            "it has said so",
            () -> agent.lines().stream().filter(line -> line.contains("works again")).count() == 2);
        assertThat(agent.lines()).filteredOn(line -> line.contains("radio on")).hasSize(4);
        assertThat(agent.terminate()).isZero();
      }
    }
  }

  @Test
  void aPortThatAnotherProgramHoldsIsNamedAndTakenOnceItIsFree() throws Exception {
    try (Cable cable = new Cable(folder, "usb")) {
      Line holder = Cable.port(cable.hostEnd).open(9600);
      try (Program agent = Program.agent(provision(cable.hostEnd), "a")) {
        agent.said("another program holds it; stop that one");
        holder.close();
        assertThat(agent.said("works again").terminate()).isZero();
      }
    }
  }

  @Test
  void aPortThatIsNotPermittedIsNamedWithTheCure() throws Exception {
    try (Cable cable = new Cable(folder, "usb")) {
      Files.setPosixFilePermissions(cable.hostEnd, Set.of());
      List<Object> words =
          new ArrayList<>(
              List.of(
                  "../motewatch-agent", "run", Provision.nodeFile(provision(cable.hostEnd), "a")));
      if (System.getProperty("user.name").equals("root")) {
        // Root may open anything, unless it gives that up.
        words.addAll(0, List.of("setpriv", "--bounding-set=-dac_override,-dac_read_search"));
      }
      try (Program agent = new Program(words.toArray())) {
        agent.said("add this user to the group dialout");
        Files.setPosixFilePermissions(cable.hostEnd, PosixFilePermissions.fromString("rw-------"));
        assertThat(agent.said("works again").terminate()).isZero();
      }
    }
  }

  @Test
  void aBridgeThatStopsReadingIsDetectedAndItsPortReopened() throws Exception {
    try (Cable cable = new Cable(folder, "usb");
        Line radioSide = Cable.port(cable.radioEnd).open(9600);
        Radio radio =
            new Radio(
                    Cable.port(cable.hostEnd),
                    profile,
                    1,
                    TraceWriter.NONE,
                    (from, frame) -> heard.add(frame))
                .start()) {
      Await.until(
          "the blocked write is noticed",
          () -> {
            IntStream.range(0, 60).forEach(i -> radio.send(Address.EVERYONE, new byte[90]));
            return radio.problem().contains("stopped taking bytes");
          });

      Await.until(
          "it hears again",
          () -> {
            radioSide.read(new byte[4096]);
            radioSide.write(HexFormat.of().parseHex("C00042C0"));
            return !heard.isEmpty();
          });
      assertThat(heard.take()).containsExactly(0x42);
    }
  }

  @Test
  void aSerialSensorsLinesAreReadAndATraceIsRecordedAndPlayedBack() throws Exception {
    try (Cable cable = new Cable(folder, "usb")) {
      Path played =
          Files.writeString(
              folder.resolve("played.trace"),
              "motewatch-trace 1 kiss\n0.5 < "
                  + HexFormat.of().formatHex("Sensor v2\r\n21.5,40\r\n".getBytes(UTF_8))
                  + "\n");
      try (Sensor sensor =
              new SensorSpec(
                      SensorSpec.Sort.SERIAL,
                      List.of("t", "h"),
                      List.of(cable.hostEnd.toString()),
                      1)
                  .open(folder);
          Program player =
              new Program("../motewatch-agent", "trace", "play", played, cable.radioEnd)) {
        assertThat(sensor.read()).containsExactly(21.5, 40);
        assertThat(player.exitStatus()).isZero();
      }

      Path recorded = folder.resolve("recorded.trace");
      try (Program recorder =
              new Program(
                      "../motewatch",
                      "trace",
                      "record",
                      cable.hostEnd,
                      "--radio",
                      "telosb",
                      "--out",
                      recorded)
                  .said("Recording");
          Program player =
              new Program(
                  "../motewatch",
                  "trace",
                  "play",
                  Contract.TRACES.resolve("telosb.trace"),
                  cable.radioEnd,
                  "--speed",
                  "5")) {
        assertThat(player.exitStatus()).isZero();
        Await.until(
            "all is recorded",
            () -> fromRadio(recorded).equals(fromRadio(Contract.TRACES.resolve("telosb.trace"))));
        recorder.terminate();
      }
      try (Program decoder = new Program("../motewatch-agent", "trace", "decode", recorded)) {
        assertThat(decoder.said("< NOACK dest=FFFF src=0001 len=28").exitStatus()).isZero();
      }
    }
  }

  @Test
  void theDoctorSetsALoraRadioToItsRegionAndFindsThatTheParentIsDownAndThenUp() throws Exception {
    try (Cable gatewayCable = new Cable(folder, "g");
        Cable nodeCable = new Cable(folder, "n");
        Ether ether = new Ether()) {
      ether.add(Contract.profile("rylr998"), Cable.port(gatewayCable.radioEnd).open(9600), false);
      Emulator nodeRadio =
          ether.add(Contract.profile("rylr998"), Cable.port(nodeCable.radioEnd).open(9600), false);
      Path config =
          provision(
              "region = 'EU868'\nradios.air = { profile = 'rylr998', port = '"
                  + gatewayCable.hostEnd
                  + "' }\nnodes.a = { port = '"
                  + nodeCable.hostEnd
                  + "' }");

      try (Program doctor =
          new Program(
              "../motewatch-agent", "doctor", Provision.nodeFile(config, "a"), "--seconds", 2)) {
        assertThat(doctor.said("the parent does not answer; check that it runs").exitStatus())
            .isEqualTo(1);
      }
      assertThat(nodeRadio.band()).isEqualTo("868100000");
      try (Program gateway = Program.gateway(config).said("has started");
          Program doctor = new Program("../motewatch", "doctor", Provision.nodeFile(config, "a"))) {
        assertThat(doctor.said("reaches the parent").exitStatus()).isZero();
        assertThat(gateway.terminate()).isZero();
      }
    }
  }

  @Test
  void oneGatewayServesTwoSerialRadiosAndTcpAtOnce() throws Exception {
    int port = Ports.free(0);
    Files.writeString(folder.resolve("temp1_input"), "1000");
    String sensor =
        "sensors = [{ type = 'hwmon', channel = 'temperature', path = '../../temp1' }] }\n";
    try (Cable wireless = new Cable(folder, "wireless");
        Cable wired = new Cable(folder, "wired")) {
      // A transparent radio and a KISS modem pass bytes unchanged, as these cables do.
      Path config =
          provision(
              "period = '1s'\nlimits = 'temperature<2'\n"
                  + ("radios.one = { profile = 'hc12', gateway_port = '"
                      + wireless.hostEnd
                      + "', port = '"
                      + wireless.radioEnd
                      + "' }\n")
                  + ("radios.two = { profile = 'kiss', gateway_port = '"
                      + wired.hostEnd
                      + "', port = '"
                      + wired.radioEnd
                      + "' }\n")
                  + ("radios.lan = { profile = 'tcp', host = '127.0.0.1', port = " + port + " }\n")
                  + ("nodes.a = { radio = 'one', "
                      + sensor
                      + "nodes.b = { radio = 'two', "
                      + sensor
                      + "nodes.c = { radio = 'lan', "
                      + sensor));
      try (Program gateway = Program.gateway(config).said("has started");
          Program a = Program.agent(config, "a");
          Program b = Program.agent(config, "b");
          Program c = Program.agent(config, "c")) {
        gateway.said("(limit) at a").said("(limit) at b").said("(limit) at c");
        assertThat(List.of(a.terminate(), b.terminate(), c.terminate(), gateway.terminate()))
            .containsOnly(0);
      }
    }
  }

  private static String fromRadio(Path trace) {
    return Trace.read(trace).bursts().stream()
        .filter(burst -> !burst.toRadio())
        .map(Trace.Burst::hex)
        .collect(Collectors.joining());
  }

  private Path provision(Path port) throws IOException {
    return provision("radios.air = { profile = 'kiss', port = '" + port + "' }\nnodes.a = {}");
  }

  private Path provision(String site) throws IOException {
    Provision.run(
        SiteReader.read(Files.writeString(folder.resolve("site.toml"), site)),
        folder.resolve("config"),
        List.of());
    return folder.resolve("config");
  }
}
