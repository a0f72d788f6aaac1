package org.motewatch.gateway.alert;

import static org.assertj.core.api.Assertions.assertThat;
import static org.motewatch.gateway.alert.Route.EVERYTHING;
import static org.motewatch.protocol.time.Micros.DAY;
import static org.motewatch.protocol.time.Micros.HOUR;
import static org.motewatch.protocol.time.Micros.MINUTE;
import static org.motewatch.protocol.time.Micros.SECOND;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.motewatch.gateway.core.news.NodeTrouble;
import org.motewatch.gateway.views.Json;

class TroubleAlertsTest {
  private static final NodeTrouble LOST =
      new NodeTrouble("sensor of freezer", "it gives no readings", List.of("freezer"), true);

  @TempDir Path folder;
  @AutoClose private AlertedSite site;

  @BeforeEach
  void start() {
    site = new AlertedSite(folder);
  }

  @Test
  void aLostSensorIsToldAtOnceRemindedOfAndCalledOff() {
    site.troublesAt(0, LOST);
    Map<String, Object> alert = site.bodies("phone").get(0);
    assertThat(alert).containsEntry("event", "trouble").containsEntry("priority", 5);
    assertThat(
            new Template(Json.text(alert))
                .body("{{id}} {{verdict}} {{nodes}} {{title}}; {{reason}}", "text/plain"))
        .isEqualTo(
            "0 fault freezer Trouble: sensor of freezer; sensor of freezer: it gives no readings.");
    assertThat(alert.keySet()).isEqualTo(Json.parseObject(new Alerts("barn", "").test(0)).keySet());

    site.troublesAt(14 * MINUTE, LOST);
    assertThat(site.taken("phone")).isEmpty();
    site.troublesAt(15 * MINUTE, LOST);
    site.troublesAt(30 * MINUTE, LOST);
    assertThat(site.taken("phone")).containsExactly("trouble_repeat 0");
    site.troublesAt(31 * MINUTE);
    site.troublesAt(DAY);
    assertThat(site.taken("phone")).containsExactly("trouble_end 0");
  }

  @Test
  void remindersOfATroubleThatStaysBackOffToOneADay() {
    List<Long> hours = new ArrayList<>();
    for (long time = 0; time < 4 * DAY; time += 15 * MINUTE) {
      site.troublesAt(time, LOST);
      if (!site.taken("phone").isEmpty() && time >= HOUR) {
        hours.add(time / HOUR);
      }
    }

    assertThat(hours).containsExactly(1L, 2L, 4L, 8L, 16L, 32L, 56L, 80L);
  }

  @Test
  void aRestartNeitherRepeatsATroubleNorCallsItOffBeforeTheNodesAreHeard() {
    NodeTrouble period = new NodeTrouble("period", "it differs", List.of("shed"), false);
    site.troublesAt(0, period);
    assertThat(site.bodies("phone").get(0)).containsEntry("priority", 3);

    site.restart(Map.of("phone", EVERYTHING));
    site.herald.resume(HOUR, MINUTE);
    site.troublesAt(HOUR);
    site.troublesAt(HOUR + 30 * MINUTE);
    site.troublesAt(2 * HOUR, period);
    site.troublesAt(DAY, period);
    assertThat(site.taken("phone")).isEmpty();
  }

  @Test
  void fiftySensorsThatFailWithinAMinuteShareFewAlertsThatNameThemAll() {
    List<NodeTrouble> present = new ArrayList<>();
    for (int second = 0; second < 120; second++) {
      if (second < 50) {
        present.add(new NodeTrouble("sensor " + second, "lost", List.of("n" + second), true));
      }
      site.herald.tellTroubles(present, List.of(), second * SECOND);
    }

    assertThat(site.bodies("phone"))
        .extracting(alert -> alert.get("count"))
        .containsExactly(1, 1, 1, 47);
  }

  @Test
  void aTroubleThatKeepsComingBackIsNotCalledOffEachTime() {
    NodeTrouble loose = new NodeTrouble("sensor of shed", "lost", List.of("shed"), false);
    for (int minute = 0; minute <= 600; minute++) {
      site.herald.tellTroubles(
          minute % 10 == 0 ? List.of(loose) : List.of(), List.of(), minute * MINUTE);
    }

    assertThat(site.taken("phone")).hasSize(5).endsWith("trouble 0");
  }

  @Test
  void anOutletsLastingTroubleIsToldToTheOthers() {
    site.restart(Map.of("phone", EVERYTHING, "mail", EVERYTHING));
    List<NodeTrouble> down =
        List.of(new NodeTrouble("phone", "it does not answer", List.of(), false));
    site.herald.tellTroubles(List.of(), down, 0);
    site.herald.tellTroubles(List.of(), List.of(), 10 * SECOND);
    site.herald.tellTroubles(List.of(), down, HOUR);
    assertThat(site.taken("mail")).isEmpty();

    site.herald.tellTroubles(List.of(), down, HOUR + MINUTE);
    assertThat(site.taken("mail")).containsExactly("trouble 0");
    assertThat(site.taken("phone")).isEmpty();
  }
}
