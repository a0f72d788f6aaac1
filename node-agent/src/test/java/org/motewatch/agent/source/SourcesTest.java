package org.motewatch.agent.source;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.motewatch.protocol.time.Micros.MILLISECOND;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.motewatch.agent.core.proxy.Message;
import org.motewatch.agent.core.proxy.Skip;
import org.motewatch.profiles.Profiles;

class SourcesTest implements Source.Sink {
  private static final Profiles PROFILES = Profiles.builtIn();

  private final List<String> heard = new CopyOnWriteArrayList<>();

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "z/hall | {\"temperature\":27.34,\"humidity\":44.72} | hall {temperature=27.34, humidity=44.72}",
        "z/up/hall | {\"temp\":2e1,\"update\":{\"temperature\":1},\"voltage\":3000,\"linkquality\":9} | up/hall {temperature=20.0, link_quality=9.0}",
        "z/hall | {\"illuminance_lux\":40,\"illuminance\":16000} | hall {light=40.0}",
        "z/hall | {\"illuminance\":16000,\"illuminance_lux\":40} | hall {light=40.0}",
        "z/hall | {\"temperature\":null,\"state\":\"ON\"} | ",
        "z/hall | {\"temperature\":\"warm\",\"humidity\":4} | NO_NUMBER; hall {humidity=4.0}",
        "z/hall | {\"temperature\":[1]} | NO_NUMBER",
        "z/hall | {\"temperature\":1e999} | NO_NUMBER",
        "z/hall | {\"temperature\":21 | MALFORMED",
        "z/hall | {\"temperature\":21} x | MALFORMED",
        "z/hall | 21 | MALFORMED",
        "z/hall/availability | online | ",
        "z/hall/set | {\"temperature\":21} | ",
        "z/hall/set/temperature | 21 | ",
        "z/bridge/state | online | ",
        "z/bridge/response/device/remove | {\"data\":{\"id\":\"hall\"},\"status\":\"ok\"} | Removal[device=hall]",
        "z/bridge/response/device/remove | {\"data\":{\"id\":\"hall\"},\"status\":\"error\"} | "
      })
  void zigbee2Mqtt(String topic, String payload, String expected) {
    read(SourceSpec.Sort.ZIGBEE2MQTT, "z").read(topic, payload.getBytes(UTF_8), false);

    assertThat(String.join("; ", heard)).isEqualTo(Objects.requireNonNullElse(expected, ""));
  }

  @Test
  void aHugePayloadIsCountedOnlyWhereAStateWasDue() {
    TopicReader reader = read(SourceSpec.Sort.ZIGBEE2MQTT, "z");

    reader.read("z/bridge/devices", new byte[90_000], true);
    reader.read("z/hall", new byte[90_000], false);

    assertThat(heard).containsExactly("TOO_LARGE");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "living_room_temperature | 21.5 | living_room {temperature=21.5}",
        "shed_air_temperature_2 | 3 | shed_2 {temperature=3.0}",
        "shed_battery_level | 80 | shed {battery=80.0}",
        "shed_humidity | unavailable | shed {humidity=NaN}",
        "shed_humidity | damp | NO_NUMBER",
        "washer_power | 200 | ",
        "den_temperature | 68 | NO_UNIT",
        "sun_next_dawn | 2026-01-01T07:00:00+00:00 | "
      })
  void statestream(String entity, String payload, String expected) {
    read(SourceSpec.Sort.STATESTREAM, "ha")
        .read("ha/sensor/" + entity + "/state", payload.getBytes(UTF_8), false);

    assertThat(String.join("; ", heard)).isEqualTo(Objects.requireNonNullElse(expected, ""));
  }

  @ParameterizedTest
  @ValueSource(strings = {"\"\\u00b0F\"", "\"°F\""})
  void aUnitThatFollowsTheFirstStateCorrectsIt(String unit) {
    TopicReader reader = read(SourceSpec.Sort.STATESTREAM, "ha");

    for (String state : List.of("32", "212")) {
      reader.read("ha/sensor/a_temperature/state", state.getBytes(UTF_8), false);
      reader.read("ha/sensor/a_temperature/unit_of_measurement", unit.getBytes(UTF_8), false);
    }

    assertThat(heard)
        .containsExactly("a {temperature=32.0}", "a {temperature=0.0}", "a {temperature=100.0}");
  }

  @Test
  void aPatternTakesAnyChannelAndOnlyPlainNumbers() {
    TopicReader reader = read(SourceSpec.Sort.MQTT, "+/{node}/sensor/{channel}");

    reader.read("farm/tank/sensor/level", " 1.5\n".getBytes(UTF_8), false);
    reader.read("farm/tank/sensor/level", "1,5".getBytes(UTF_8), false);
    reader.read("farm/tank/sensor/temp", "7".getBytes(UTF_8), true);

    assertThat(reader.filter()).isEqualTo("+/+/sensor/+");
    assertThat(heard)
        .containsExactly(
            "tank {level=1.5}", "NO_NUMBER", "Recollection[device=tank, values={temperature=7.0}]");
  }

  @Test
  @Timeout(30)
  void aCommandThatEndsIsRunAgainAndItsBadLinesAreCounted(@TempDir Path folder) throws Exception {
    Files.writeString(
        folder.resolve("lines"),
        "\uFEFFa,temp,1\r\nready\n\n\"b 2\"; rh ;2\n"
            + "x".repeat(9000)
            + "\na,temp,hot\nc\tco2\t3");
    List<String> once =
        List.of(
            "a {temperature=1.0}",
            "MALFORMED",
            "b 2 {humidity=2.0}",
            "TOO_LARGE",
            "NO_NUMBER",
            "c {co2=3.0}");

    try (Source source =
        spec(SourceSpec.Sort.COMMAND, "cat", "lines")
            .open(PROFILES, folder, 50 * MILLISECOND, this)) {
      while (heard.size() < 2 * once.size()) {
        Thread.sleep(10);
      }
      assertThat(source.problem()).isEmpty();
    }

    assertThat(String.join("; ", heard))
        .startsWith(String.join("; ", once) + "; " + String.join("; ", once));
  }

  @Override
  public void heard(Message message) {
    heard.add(
        message instanceof Message.Values values
            ? values.device() + " " + values.values()
            : message.toString());
  }

  @Override
  public void skipped(Skip why) {
    heard.add(why.name());
  }

  private TopicReader read(SourceSpec.Sort sort, String topic) {
    return spec(sort, topic).topicReader(PROFILES.channels(), this);
  }

  private static SourceSpec spec(SourceSpec.Sort sort, String... where) {
    return new SourceSpec(sort, List.of(where), List.of(), Optional.empty(), "", "");
  }
}
