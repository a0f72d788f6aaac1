package org.motewatch.testbed.proxy;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;
import static org.assertj.core.api.Assertions.within;
import static org.motewatch.protocol.time.Micros.DAY;
import static org.motewatch.protocol.time.Micros.HOUR;
import static org.motewatch.protocol.time.Micros.MINUTE;
import static org.motewatch.protocol.time.Micros.NEVER;
import static org.motewatch.protocol.time.Micros.SECOND;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.motewatch.agent.core.proxy.Skip;
import org.motewatch.agent.source.TopicReader;
import org.motewatch.gateway.core.news.Finding;
import org.motewatch.gateway.core.news.Kind;
import org.motewatch.gateway.core.news.News;
import org.motewatch.gateway.views.Json;
import org.motewatch.profiles.InputException;

class ProxyTest {
  private static final String ZIGBEE =
      "sources = [{ type = 'zigbee2mqtt', url = 'mqtt://127.0.0.1' }]\n";

  @TempDir Path folder;
  private ProxiedSite site;
  private TopicReader reader;

  @Test
  void devicesJoinUpToTheStatedNumberUnderTheirOwnersNamesAndLampsDoNot() throws IOException {
    start(
        ZIGBEE
            + "most_devices = 4\nexclude = ['*plug*']\ndevices.0x01 = { name = 'attic', zone = 'top' }");

    for (String device : List.of("0x01", "tv plug", "attic", "hub", "a/b", "late")) {
      say(0, device, 20);
    }
    publish(0, "lamp", "{\"brightness\":200,\"linkquality\":90}");
    site.runUntil(20 * MINUTE);

    assertThat(site.devices()).containsOnlyKeys("attic", "attic (unnamed)", "hub@hub", "a/b");
    assertThat(site.skips).containsExactly(Map.entry(Skip.TOO_MANY_DEVICES, 1L));
    assertThat(site.values("a/b").get("temperature")).isCloseTo(20, within(0.01));
  }

  @Test
  void eachDeviceIsSilentOnlyAgainstItsOwnRhythmAlsoAcrossARestart() throws IOException {
    start(ZIGBEE);

    for (long time = 0; time < 6 * DAY; time += 10 * MINUTE) {
      if (time < 5 * DAY) {
        say(time, "quick", 20 + 0.1 * (double) (time / MINUTE % 3));
      }
      if (time % (8 * HOUR) == 0) {
        say(time, "slow", 15);
      }
      if (time == 3 * DAY + HOUR) {
        site.restart(5 * MINUTE, ZIGBEE);
      }
    }
    site.runUntil(6 * DAY);

    assertThat(site.history.incidents())
        .singleElement()
        .satisfies(
            one -> {
              assertThat(one.finding().kind()).isEqualTo(Kind.SILENT);
              assertThat(one.finding().nodes()).containsExactly("quick");
              assertThat(one.decided() - ProxiedSite.START).isBetween(5 * DAY, 5 * DAY + 2 * HOUR);
            });
  }

  @Test
  void aDeviceThatDiesWhileTheProxyIsDownIsMissedToo() throws IOException {
    start(ZIGBEE);
    for (long time = 0; time < 2 * DAY; time += HOUR) {
      say(time, "a", 20);
    }

    site.restart(HOUR, ZIGBEE);
    site.runUntil(4 * DAY);

    assertThat(site.findings())
        .extracting(Finding::kind, Finding::end)
        .containsExactly(tuple(Kind.SILENT, NEVER));
  }

  @Test
  void neitherARetainedMessageNorABridgesEchoBringsADeviceBack() throws IOException {
    start(ZIGBEE);
    reader.read("zigbee2mqtt/old", "{\"temperature\":20}".getBytes(UTF_8), true);
    for (long time = 0; time < 2 * DAY; time += HOUR) {
      say(time, "a", 20);
    }

    site.runUntil(3 * DAY);
    reader.read("zigbee2mqtt/a", "{\"temperature\":21}".getBytes(UTF_8), true);
    say(3 * DAY, "a", 20);
    say(4 * DAY, "a", 20);
    site.runUntil(4 * DAY + HOUR);
    assertThat(site.devices()).containsOnlyKeys("a");
    assertThat(site.findings()).extracting(Finding::end).containsExactly(NEVER);

    say(4 * DAY + HOUR, "a", 20);
    site.runUntil(4 * DAY + 2 * HOUR);
    assertThat(site.findings()).singleElement().extracting(Finding::end).isNotEqualTo(NEVER);
  }

  @Test
  void whatIsRenamedLeftOutOrHeardOnlyOnceLeavesWithoutBeingMissed() throws IOException {
    start(ZIGBEE);
    for (String device : List.of("0x01", "0x02", "plug", "passing")) {
      say(0, device, 20);
    }
    List.of("0x01", "0x02", "plug").forEach(device -> say(HOUR, device, 20));

    publish(
        HOUR,
        "bridge/response/device/rename",
        "{\"data\":{\"from\":\"0x01\",\"to\":\"hall\"},\"status\":\"ok\"}");
    site.runUntil(2 * HOUR);
    site.restart(MINUTE, ZIGBEE + "exclude = 'plug'\ndevices.0x02.name = 'shed'");
    for (long time = 3 * HOUR; time < 3 * DAY; time += HOUR) {
      say(time, "hall", 20);
      say(time, "0x02", 20);
      say(time, "plug", 20);
    }

    assertThat(site.devices()).containsOnlyKeys("hall", "shed");
    assertThat(site.findings()).isEmpty();
  }

  @Test
  void theBatteryAndTheLinkAreShownAndMayRingAnAlarmButAreNotJudged() throws IOException {
    start(ZIGBEE + "limits = ['battery<10']");
    Random random = new Random(1);

    for (long time = 0; time < 3 * DAY; time += 20 * MINUTE) {
      long battery = time < DAY ? 100 : time < 2 * DAY ? 40 : 5;
      publish(
          time,
          "a",
          Json.text(
              Json.object(
                  "temperature",
                  20 + 0.1 * random.nextInt(3),
                  "battery",
                  battery,
                  "linkquality",
                  random.nextInt(256),
                  "voltage",
                  3000)));
    }

    assertThat(site.values("a")).containsOnlyKeys("temperature", "battery", "link_quality");
    assertThat(site.values("a").get("battery")).isCloseTo(5, within(0.5));
    assertThat(site.history.incidents())
        .singleElement()
        .satisfies(
            one -> {
              assertThat(one.finding().kind()).isEqualTo(Kind.LIMIT);
              assertThat(one.decided() - ProxiedSite.START)
                  .isBetween(2 * DAY, 2 * DAY + 3 * SECOND);
            });
  }

  @Test
  void aChannelThatComesLaterIsAddedAndAnImpossibleValueIsAFault() throws IOException {
    start(ZIGBEE);
    say(0, "a", 20);

    publish(HOUR, "a", "{\"temperature\":20,\"humidity\":50}");
    publish(2 * HOUR, "a", "{\"temperature\":-100,\"humidity\":50}");
    publish(3 * HOUR, "a", "{\"temperature\":20,\"humidity\":50}");
    site.runUntil(4 * HOUR);

    assertThat(site.values("a")).containsOnlyKeys("temperature", "humidity");
    assertThat(site.findings()).extracting(Finding::kind).containsOnly(Kind.RANGE);
  }

  @Test
  void aFloodIsCountedAndCostsNoOtherDeviceAnything() throws IOException {
    start(ZIGBEE);

    for (int i = 0; i < 10_000; i++) {
      say(0, "mad", 20 + i % 2);
    }
    say(0, "sane", 17);
    site.runUntil(20 * MINUTE);

    assertThat(site.skips.get(Skip.FLOOD)).isBetween(9_700L, 9_900L);
    assertThat(site.values("sane").get("temperature")).isCloseTo(17, within(0.01));
  }

  @Test
  void anEntityThatDoesNotChangeAfterARestartKeepsItsValueAndTheSitesOwnAreNotRead()
      throws IOException {
    String text =
        "sources = [{ type = 'statestream', url = 'mqtt://127.0.0.1', topic = 'ha' }]\ndevices.den.zone = 'Café'\n[mqtt]\nurl = 'mqtt://127.0.0.1'";
    start(text);
    state(0, "den_temperature", "20", false);
    state(0, "den_humidity", "50", false);
    state(0, "test_cafe_temperature", "20", false);
    state(HOUR, "den_temperature", "20.1", false);

    site.restart(MINUTE, text);
    state(2 * HOUR, "den_humidity", "50", true);
    for (int hour = 3; hour < 9; hour++) {
      state(hour * HOUR, "den_temperature", "20." + hour, false);
    }

    assertThat(site.devices()).containsOnlyKeys("den");
    assertThat(site.values("den").get("humidity")).isCloseTo(50, within(0.1));
    assertThat(site.findings()).isEmpty();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      value = {
        "sources = [{ type = 'zigbee', url = 'mqtt://a' }] | the nearest is 'zigbee2mqtt'",
        "sources = [{ type = 'statestream', url = 'mqtt://a' }] | 'topic' is missing",
        "sources = [{ type = 'mqtt', url = 'mqtt://a', topic = 'a/#' }] | sensors/{node}/{channel}",
        "sources = [{ type = 'mqtt', url = 'mqtt://a', topic = 'a/{node}' }] | exactly one channel",
        "sources = [{ type = 'tinyos', port = '/dev/a', map = 'oscilloscop' }] | the nearest is 'oscilloscope'",
        "sources = [{ type = 'serial', port = '/dev/a' }, { type = 'serial', port = 'serial@/dev/a:9600' }] | has this port already",
        "exclude = ['a'] | only a node with sources",
        "ZIGBEE devices.a.name = 'hub' | is called 'hub' already",
        "ZIGBEE devices.a.limits = ['temprature<2'] | the nearest is 'temperature'",
        "ZIGBEE most_devices = 5000 | from 1 to 2000"
      })
  void aMistakeInTheSiteFileIsNamed(String text, String words) {
    assertThatThrownBy(() -> start(text.replace("ZIGBEE ", ZIGBEE)))
        .isInstanceOf(InputException.class)
        .hasMessageContaining("site.toml line")
        .hasMessageContaining(words);
  }

  @Test
  void anAlarmOutlivesARestartAndARetainedValueRaisesOneButEndsNone() throws IOException {
    String text = ZIGBEE + "limits = ['temperature>-15']";
    start(text);
    say(0, "freezer", -5);
    site.runUntil(10 * MINUTE);

    site.restart(MINUTE, text);
    reader.read("zigbee2mqtt/freezer", "{\"temperature\":-20}".getBytes(UTF_8), true);
    reader.read("zigbee2mqtt/chest", "{\"temperature\":-4}".getBytes(UTF_8), true);
    reader.read("zigbee2mqtt/cold", "{\"temperature\":-19}".getBytes(UTF_8), true);
    site.runUntil(3 * DAY);

    assertThat(site.devices()).containsOnlyKeys("freezer", "chest");
    assertThat(alarms()).hasSize(2).allMatch(alarm -> alarm.end() == NEVER);
    assertThat(alarms().get(1).reason()).contains("-4 C", "kept by the broker");
    assertThat(readings()).extracting(News.Reading::node).containsOnly("freezer");

    say(3 * DAY, "freezer", -20);
    site.runUntil(3 * DAY + 10 * MINUTE);

    assertThat(alarms())
        .filteredOn(alarm -> alarm.end() == NEVER)
        .singleElement()
        .matches(alarm -> alarm.nodes().contains("chest"));
  }

  @Test
  void aValueThatHoldsOnKeepsTheTimeOfItsMessage() throws IOException {
    start(ZIGBEE);
    for (int message = 0; message < 20; message++) {
      say(message * HOUR, "den", message % 5 == 0 ? 26 : 20 + 0.1 * message);
    }
    site.runUntil(22 * HOUR);

    assertThat(readings()).hasSize(20).allMatch(reading -> reading.time() % HOUR <= 2 * SECOND);
    assertThat(site.news)
        .filteredOn(
            item ->
                item instanceof News.Enclosure one
                    && one.from() == one.to()
                    && one.low() == one.high())
        .isNotEmpty()
        .allMatch(item -> ((News.Enclosure) item).from() % HOUR <= 2 * SECOND);
  }

  @Test
  void aDeviceThatItsOwnerExcludesTakesItsAlarmAlong() throws IOException {
    String text = ZIGBEE + "limits = ['temperature>-15']\n";
    start(text);
    say(0, "kitchen", 20);
    site.runUntil(10 * MINUTE);

    site.restart(MINUTE, text + "exclude = ['kitchen']");
    site.runUntil(20 * MINUTE);

    assertThat(alarms())
        .singleElement()
        .matches(alarm -> alarm.end() != NEVER && alarm.reason().contains("no longer applies"));
  }

  private List<Finding> alarms() {
    return site.findings().stream().filter(one -> one.kind() == Kind.LIMIT).toList();
  }

  private List<News.Reading> readings() {
    return site.news.stream()
        .filter(News.Reading.class::isInstance)
        .map(News.Reading.class::cast)
        .toList();
  }

  private void start(String text) throws IOException {
    site = new ProxiedSite(folder, text);
    reader = site.topicReader(site);
  }

  private void say(long time, String device, double temperature) {
    publish(time, device, "{\"temperature\":" + temperature + "}");
  }

  private void publish(long time, String device, String payload) {
    site.runUntil(time);
    reader.read("zigbee2mqtt/" + device, payload.getBytes(UTF_8), false);
  }

  private void state(long time, String entity, String payload, boolean retained) {
    site.runUntil(time);
    reader.read("ha/sensor/" + entity + "/state", payload.getBytes(UTF_8), retained);
  }
}
