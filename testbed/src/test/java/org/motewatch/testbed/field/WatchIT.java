package org.motewatch.testbed.field;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Isolated;
import org.motewatch.profiles.port.Ports;
import org.motewatch.testbed.load.Loopback;

/** The watch command as a process, beside Mosquitto. */
@Timeout(240)
@Isolated
class WatchIT {
  private static final int DEVICES = 500;

  @TempDir Path folder;
  @AutoClose private final Kept kept = new Kept();
  private final Map<String, String> published = new ConcurrentHashMap<>();
  private Mosquitto broker;
  private int port;

  @BeforeEach
  void startBroker() throws Exception {
    broker = kept.add(new Mosquitto(folder));
    port = Ports.free(0);
    for (String filter : List.of("homeassistant/#", "motewatch/#")) {
      broker
          .client()
          .subscribe(
              filter,
              (topic, payload, retained) -> published.put(topic, new String(payload, UTF_8)));
    }
  }

  @Test
  void aDeviceGetsOnlyAProblemSensorAndIsStillKnownAfterARestart() throws Exception {
    broker.client().retain(Map.of("zigbee2mqtt/long gone", "{\"temperature\":20}"));
    Object[] options = {
      "--zigbee2mqtt",
      "zigbee2mqtt",
      "--topic",
      "{node}/+/{channel}",
      "--name",
      "0x01=attic",
      "--zone",
      "attic=top",
      "--limit",
      "temperature<5@top"
    };
    Program watch = watch("", options).said("listening to +/+/+");

    broker.client().publish("zigbee2mqtt/0x01", "{\"temperature\":3,\"battery\":80}");
    Path topic = Files.writeString(folder.resolve("topic"), "zigbee2mqtt/Bob's <b>/😀");
    assertThat(kept.add(broker.pub("echo '{\"temperature\":21}'", topic, "-l")).exitStatus())
        .isZero();
    broker.client().publish("motewatch/Motewatch/temperature", "4");
    watch.said("event (limit) at attic");

    Await.until(
        "the problem is on",
        () ->
            published
                .getOrDefault("motewatch/Motewatch/nodes/attic/state", "")
                .contains("\"problem\":true"));
    assertThat(published.values())
        .filteredOn(config -> config.contains("Motewatch attic"))
        .singleElement()
        .asString()
        .contains("\"binary_sensor\"", "\"suggested_area\":\"top\"")
        .doesNotContain("\"platform\":\"sensor\"");
    String odd = "/api/nodes/Bob's%20%3Cb%3E%2F%F0%9F%98%80";
    Await.until(
        "the readings are shown",
        () ->
            Loopback.get(port, "/api/nodes/attic").contains("\"value\":80")
                && Loopback.get(port, odd).contains("\"value\":21"));
    assertThat(watch.terminate()).isZero();

    watch("", options);
    assertThat(Loopback.get(port, "/api/site"))
        .contains("attic", "Bob's")
        .doesNotContain("long gone", "\"motewatch\"");
    assertThat(Loopback.get(port, "/api/incidents")).contains("\"limit\"");
  }

  @Test
  void aFolderOfTheFirstReleaseKeepsItsRosterAndItsAlarm() throws Exception {
    Path state = Released.copy("watch", folder.resolve("state"));
    String options = "--name 0x01=freezer --limit temperature>-15@freezer --port " + port;
    Stream<Object> command = Stream.of("../motewatch", "watch", broker.url, "--state", state);
    Program watch =
        kept.add(new Program(Stream.concat(command, Stream.of(options.split(" "))).toArray()))
            .said("listening to zigbee2mqtt/#")
            .said("the dashboard is at");

    broker.client().publish("zigbee2mqtt/shed", "{\"temperature\":7}");
    watch.said("shed is being watched");

    assertThat(new Inspector(state).rows("SELECT name FROM devices ORDER BY number"))
        .containsExactly("freezer", "hall", "shed");
    assertThat(Loopback.get(port, "/api/incidents/1"))
        .contains("\"state\":\"open\"", "Limit crossed at freezer");
  }

  @Test
  void fiveHundredDevicesGoOnInASmallHeapAmongBadPayloadsAndAFlood() throws Exception {
    Program watch = watch("-Xmx64m", "--most-devices", DEVICES + 1);
    sayOfAll(20);

    broker.client().publish("zigbee2mqtt/room 1", List.of("on", "{\"temperature\":\"warm\"}"));
    assertThat(
            kept.add(
                    broker.pub(
                        "head -c 100000000 /dev/zero",
                        Files.writeString(folder.resolve("huge"), "zigbee2mqtt/room 2"),
                        "-s",
                        "-q",
                        1))
                .exitStatus())
        .isZero();
    Program flood =
        kept.add(
            broker.pub(
                "yes '{\"temperature\":20}' | head -n 100000",
                Files.writeString(folder.resolve("mad"), "zigbee2mqtt/mad"),
                "-l"));
    sayOfAll(21);
    assertThat(flood.exitStatus()).isZero();

    Await.until(
        "each room shows its value",
        () ->
            Loopback.get(port, "/api/site").split("\"value\":77,\"last\"", -1).length
                == DEVICES + 1);
    assertThat(watch.terminate()).isZero();
    assertThat(String.join("\n", watch.lines()))
        .containsPattern(
            "skipped since the start: 1 malformed, 1 too large, 1 with a value that is no number, \\d{4,} in a flood")
        .doesNotContain("Error", "Exception");
  }

  private void sayOfAll(int temperature) throws Exception {
    String payload =
        "{\"temperature\":%d,\"humidity\":50,\"pressure\":1000,\"battery\":%d,\"linkquality\":120}"
            .formatted(temperature, 98 - temperature);
    broker
        .client()
        .publish(
            IntStream.range(0, DEVICES)
                .mapToObj(room -> Map.entry("zigbee2mqtt/room " + room, payload))
                .toList(),
            false);
  }

  private Program watch(String javaOptions, Object... options) throws Exception {
    Stream<Object> command =
        Stream.of(
            "env",
            "JAVA_OPTS=" + javaOptions,
            "../motewatch",
            "watch",
            broker.url,
            "--period",
            "200ms",
            "--port",
            port,
            "--state",
            folder.resolve("state"));
    return kept.add(new Program(Stream.concat(command, Stream.of(options)).toArray()))
        .said("listening to zigbee2mqtt/#")
        .said("the dashboard is at");
  }
}
