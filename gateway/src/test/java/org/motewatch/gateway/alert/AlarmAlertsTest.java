package org.motewatch.gateway.alert;

import static org.assertj.core.api.Assertions.assertThat;
import static org.motewatch.gateway.alert.AlertedSite.alarm;
import static org.motewatch.gateway.alert.AlertedSite.ended;
import static org.motewatch.gateway.alert.Route.EVERYTHING;
import static org.motewatch.protocol.time.Micros.DAY;
import static org.motewatch.protocol.time.Micros.HOUR;
import static org.motewatch.protocol.time.Micros.MINUTE;
import static org.motewatch.protocol.time.Micros.NEVER;
import static org.motewatch.protocol.time.Micros.SECOND;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.motewatch.gateway.core.news.Finding;
import org.motewatch.gateway.core.news.Kind;
import org.motewatch.gateway.core.news.News;
import org.motewatch.gateway.core.news.Verdict;

/** What reaches a phone when a limit is crossed. */
class AlarmAlertsTest {
  @TempDir Path folder;
  @AutoClose private AlertedSite site;

  @BeforeEach
  void start() {
    site = new AlertedSite(folder);
  }

  @Test
  void afterFourDipsTheFallIsToldAtOnceAndIsTheLastWord() {
    for (long id = 1; id <= 4; id++) {
      site.at(2 * id * MINUTE, alarm(id, "freezer"));
      assertThat(site.taken("phone")).containsExactly("start " + id);
      site.at((2 * id + 1) * MINUTE, ended(id, "freezer"));
      assertThat(site.taken("phone")).containsExactly("end " + id);
    }
    site.at(10 * MINUTE, alarm(5, "freezer"));

    assertThat(site.bodies("phone"))
        .singleElement()
        .satisfies(
            alert ->
                assertThat(alert).containsEntry("event", "start").containsEntry("priority", 5));
  }

  @Test
  void anAlarmThatLateNewsKeepsReopeningNeverEndsOnAnAllClear() {
    for (int round = 0; round < 6; round++) {
      site.at(round * MINUTE, alarm(1, "freezer"));
      assertThat(site.taken("phone")).containsExactly("start 1");
      site.at(round * MINUTE + SECOND, ended(1, "freezer"));
      assertThat(site.taken("phone")).containsExactly("end 1");
    }
  }

  @Test
  void theEndOfOneLimitIsNoAllClearWhileAnotherStands() {
    site.at(0, alarm(1, "freezer", NEVER, "Above -15."), alarm(2, "freezer"), alarm(3, "shed"));
    site.taken("phone");

    site.at(MINUTE, ended(2, "freezer"));
    Map<String, Object> end = site.bodies("phone").get(0);
    assertThat(end)
        .containsEntry("event", "end")
        .containsEntry("title", "Still: Limit crossed at freezer");
    assertThat(end.get("message")).asString().startsWith("Above -15.").contains("It was too warm.");

    site.at(2 * MINUTE, ended(1, "freezer"));
    assertThat(site.bodies("phone").get(0))
        .containsEntry("title", "Ended: Limit crossed at freezer");
  }

  @Test
  void aClearlyWorseValueAlertsAgainAndNeedsANewAcknowledgement() {
    site.at(0, alarm(1, "freezer"), new News.Severity(1, 0.2));
    site.at(MINUTE, new News.Severity(1, 2));
    site.stored.store.acknowledge(1, MINUTE);
    site.at(HOUR, new News.Severity(1, 4.9));
    assertThat(site.taken("phone")).containsExactly("start 1");

    site.at(2 * HOUR, alarm(1, "freezer", NEVER, "It reads -5."), new News.Severity(1, 20));
    Map<String, Object> worse = site.bodies("phone").get(0);
    assertThat(worse).containsEntry("event", "worse").containsEntry("priority", 5);
    assertThat(worse.get("message")).asString().startsWith("It reads -5.");
    assertThat(((Map<?, ?>) worse.get("incident")).get("acknowledged")).isNull();

    site.at(2 * HOUR + MINUTE, new News.Severity(1, 29));
    site.at(2 * HOUR + 15 * MINUTE);
    assertThat(site.taken("phone")).containsExactly("repeat 1");
  }

  @Test
  void remindersBackOffAndSayWhatIsSoNow() {
    site.at(0, alarm(1, "freezer"));
    site.taken("phone");
    List<Long> minutes = new ArrayList<>();
    for (long minute = 15; minute <= 480; minute += 15) {
      site.at(minute * MINUTE, alarm(1, "freezer", NEVER, "Reading " + minute + "."));
      for (Map<String, Object> reminder : site.bodies("phone")) {
        assertThat(reminder.get("message")).asString().startsWith("Reading " + minute + ".");
        minutes.add(minute);
      }
    }

    assertThat(minutes).containsExactly(15L, 30L, 60L, 120L, 240L, 360L, 480L);
  }

  @Test
  void anAlarmThatWasOverWhenItArrivedIsStillTold() {
    site.at(DAY, ended(1, "freezer"));

    assertThat(site.taken("phone")).containsExactly("past 1");
  }

  @Test
  void aSilenceThatBlocksALimitIsAnAlarmEvenForAnOutletOfEventsAlone() {
    site.restart(
        Map.of(
            "phone", EVERYTHING, "events", new Route(Set.of(Verdict.EVENT), List.of(), List.of())));
    site.at(HOUR, silence(1, "shed"));
    assertThat(site.bodies("phone").get(0)).containsEntry("priority", 3);
    assertThat(site.taken("events")).isEmpty();

    site.at(2 * HOUR, silence(1, "shed", "freezer"));
    assertThat(site.bodies("phone").get(0)).containsEntry("priority", 5);
    site.at(3 * HOUR);
    assertThat(site.taken("events")).containsExactly("start 1", "repeat 1");
  }

  @Test
  void aNodeWithALimitThatHasNeverBeenHeardIsAnAlarmToo() {
    Finding unheard =
        new Finding(
            Verdict.FAULT, Kind.SILENT, List.of("freezer"), List.of(), 0, NEVER, 1, "Silent.");
    site.at(HOUR, new News.Incident(1, 0, unheard));

    assertThat(site.bodies("phone").get(0)).containsEntry("priority", 5);
  }

  private static News.Incident silence(long id, String... nodes) {
    return new News.Incident(
        id,
        0,
        new Finding(
            Verdict.FAULT,
            Kind.SILENT,
            List.of(nodes),
            List.of("temperature"),
            0,
            NEVER,
            1,
            "Silent."));
  }
}
