package org.motewatch.gateway.alert;

import static org.assertj.core.api.Assertions.assertThat;
import static org.motewatch.gateway.StoredSite.incident;
import static org.motewatch.gateway.core.news.Verdict.DOUBTFUL;
import static org.motewatch.gateway.core.news.Verdict.EVENT;
import static org.motewatch.gateway.core.news.Verdict.FAULT;
import static org.motewatch.protocol.time.Micros.DAY;
import static org.motewatch.protocol.time.Micros.HOUR;
import static org.motewatch.protocol.time.Micros.MINUTE;
import static org.motewatch.protocol.time.Micros.NEVER;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.motewatch.gateway.StoredSite;
import org.motewatch.gateway.core.news.Kind;
import org.motewatch.gateway.core.news.News;
import org.motewatch.gateway.store.AlertBook;
import org.motewatch.gateway.store.AlertQueue;
import org.motewatch.gateway.store.Deliveries;
import org.motewatch.gateway.views.IncidentState;
import org.motewatch.gateway.views.Json;

class HeraldTest {
  @TempDir Path folder;
  private StoredSite site;
  private Herald herald;

  @BeforeEach
  void start() {
    site = new StoredSite(folder);
    herald =
        new Herald(
            site.db,
            new Alerts("barn", ""),
            Map.of(
                "all", Route.EVERYTHING, "faults", new Route(Set.of(FAULT), List.of(), List.of())),
            15 * MINUTE,
            StoredSite.OUTLINE.plan());
  }

  @AfterEach
  void stop() {
    site.close();
  }

  @Test
  void anIncidentIsToldOnceAtItsStartAndOnceAtItsEndAcrossRestarts() {
    at(0, incident(1, FAULT, Kind.OFFSET, "a", 0, NEVER));
    at(MINUTE, incident(1, FAULT, Kind.DRIFT, "a", 0, NEVER));
    stop();
    start();
    at(HOUR);
    at(
        2 * HOUR,
        incident(1, FAULT, Kind.DRIFT, "a", 0, HOUR),
        incident(2, FAULT, Kind.SPIKE, "b", HOUR, HOUR));
    at(3 * HOUR, new News.Withdrawal(2));

    assertThat(taken("all")).containsExactly("start 1", "end 1", "past 2", "withdrawn 2");
  }

  @Test
  void anEventThatJoinsAWiderOneIsNotCalledOff() {
    at(
        0,
        incident(1, EVENT, Kind.SHARED, "a", 0, NEVER),
        incident(2, EVENT, Kind.LOCAL, "b", 0, NEVER));
    at(MINUTE, new News.Withdrawal(2, 1));

    List<Map<String, Object>> told = bodies("all");
    assertThat(told)
        .extracting(body -> body.get("event"))
        .containsExactly("start", "start", "merged");
    assertThat(told.get(2).get("message"))
        .asString()
        .startsWith("This goes on as part of incident 1");
  }

  @Test
  void aFilterLetsInWhatBecomesItsVerdictAndFollowsItToTheEnd() {
    at(
        0,
        incident(1, DOUBTFUL, Kind.NONE, "a", 0, NEVER),
        incident(2, EVENT, Kind.LOCAL, "b", 0, NEVER));
    at(MINUTE, incident(1, FAULT, Kind.OFFSET, "a", 0, NEVER));
    at(2 * MINUTE, incident(1, EVENT, Kind.LOCAL, "a", 0, NEVER));
    at(3 * MINUTE, incident(1, EVENT, Kind.LOCAL, "a", 0, MINUTE), new News.Withdrawal(2));

    assertThat(taken("faults")).containsExactly("start 1", "change 1", "end 1");
    assertThat(taken("all"))
        .containsExactly("start 1", "start 2", "change 1", "change 1", "end 1", "withdrawn 2");
  }

  @Test
  void aLimitRepeatsUntilItIsAcknowledgedOrOverAndRemindersNeverPileUp() {
    at(
        0,
        incident(1, EVENT, Kind.LIMIT, "a", 0, NEVER),
        incident(2, EVENT, Kind.LIMIT, "b", 0, NEVER));
    at(14 * MINUTE);
    assertThat(taken("all")).containsExactly("start 1", "start 2");
    at(15 * MINUTE);
    at(30 * MINUTE);
    assertThat(taken("all")).containsExactly("repeat 1", "repeat 2");

    at(HOUR);
    site.store.acknowledge(1, site.now);
    at(2 * HOUR);
    assertThat(taken("all")).containsExactly("repeat 2");
    at(4 * HOUR);
    at(5 * HOUR, incident(2, EVENT, Kind.LIMIT, "b", 0, HOUR));
    at(DAY);
    assertThat(taken("all")).containsExactly("end 2");
  }

  @Test
  void manyAlarmsShareOneReminder() {
    for (int id = 1; id <= 10; id++) {
      at(id * MINUTE, incident(id, EVENT, Kind.LIMIT, "node " + id, 0, NEVER));
    }
    assertThat(taken("all")).hasSize(10);

    at(16 * MINUTE);
    at(30 * MINUTE);
    assertThat(bodies("all"))
        .singleElement()
        .satisfies(
            alert -> assertThat(alert).containsEntry("event", "repeat").containsEntry("count", 10));
  }

  @Test
  void theSilencesOfARestartAreToldOnlyIfNoBacklogExplainsThem() {
    herald.resume(DAY, DAY);
    at(
        DAY,
        incident(1, FAULT, Kind.SILENT, "a", 0, NEVER),
        incident(2, FAULT, Kind.SILENT, "b", 0, NEVER));
    at(DAY + 10 * MINUTE, incident(1, FAULT, Kind.SILENT, "a", 0, DAY));
    at(DAY + HOUR, new News.Withdrawal(1));
    assertThat(taken("all")).isEmpty();
    assertThat(site.history.incident(2).orElseThrow().provisional()).isTrue();

    at(DAY + 2 * HOUR);
    assertThat(taken("all")).containsExactly("start 2");
    assertThat(site.history.incident(2).orElseThrow().provisional()).isFalse();
  }

  @Test
  void aFlappingSensorGivesFewAlertsThatNameEveryIncidentAndHushNoEvent() {
    for (int id = 1; id <= 180; id++) {
      long start = 2 * MINUTE * id;
      at(start, incident(id, FAULT, Kind.NOISE, "a", start, NEVER));
      at(start + MINUTE, incident(id, FAULT, Kind.NOISE, "a", start, start + MINUTE));
    }
    at(site.now, incident(1000, EVENT, Kind.LOCAL, "a", site.now, NEVER));
    assertThat(new AlertBook(site.db).told(1)).extracting(IncidentState::id).contains(1000L);
    at(site.now + 2 * HOUR);

    List<Map<String, Object>> alerts = bodies("faults");
    assertThat(alerts).hasSizeBetween(8, 20);
    assertThat(
            alerts.stream()
                .flatMap(
                    alert ->
                        Stream.<Object>concat(
                            Stream.of(alert.get("incident")),
                            ((List<?>) alert.get("others")).stream()))
                .map(one -> ((Map<?, ?>) one).get("id"))
                .distinct())
        .hasSize(180);
  }

  @Test
  void dipsThatWereOverWhenTheyArrivedAreSummedUpAndHushNoOpenAlarm() {
    for (int id = 1; id <= 5; id++) {
      at(id * MINUTE, incident(id, EVENT, Kind.LIMIT, "a", id * MINUTE, id * MINUTE));
    }
    at(6 * MINUTE, incident(6, EVENT, Kind.LIMIT, "a", 6 * MINUTE, NEVER));
    assertThat(taken("all")).containsExactly("past 1", "past 2", "past 3", "flapping 4", "start 6");

    site.store.acknowledge(6, site.now);
    at(2 * HOUR);
    assertThat(taken("all")).containsExactly("past 5");
  }

  @Test
  void aSpikeThatTurnsOutToBeNoiseIsToldAsNoiseAlone() {
    at(0, incident(1, FAULT, Kind.SPIKE, "a", 0, 0));
    at(StoredSite.WINDOW, new News.Withdrawal(1), incident(2, FAULT, Kind.NOISE, "a", 0, NEVER));
    at(HOUR);

    assertThat(taken("all")).containsExactly("start 2");
  }

  @Test
  void aDayWithNoBrokerQueuesLittleEvenWithAnAlarmAndAFlappingSensor() {
    at(0, incident(1, EVENT, Kind.LIMIT, "a", 0, NEVER));
    for (long time = 0; time < DAY; time += 2 * MINUTE) {
      at(time, incident(2 + time / MINUTE, FAULT, Kind.SPIKE, "b", time, time));
    }

    assertThat(taken("all")).startsWith("start 1").containsOnlyOnce("repeat 1").hasSizeLessThan(30);
  }

  @Test
  void aVerdictThatKeepsChangingIsToldThreeTimesAnHour() {
    for (int minute = 0; minute < 50; minute++) {
      at(
          minute * MINUTE,
          incident(1, minute % 2 == 0 ? FAULT : DOUBTFUL, Kind.NONE, "a", 0, NEVER));
    }
    assertThat(taken("all")).containsExactly("start 1", "change 1", "change 1", "change 1");
  }

  private void at(long time, News... news) {
    site.now = time;
    site.publish(news);
    herald.tell(time);
  }

  private List<String> taken(String outlet) {
    return bodies(outlet).stream()
        .map(alert -> alert.get("event") + " " + ((Map<?, ?>) alert.get("incident")).get("id"))
        .toList();
  }

  private List<Map<String, Object>> bodies(String outlet) {
    AlertQueue queue = new Deliveries(site.db).of(outlet);
    List<AlertQueue.Delivery> waiting = queue.next(0, Integer.MAX_VALUE);
    queue.done(waiting);
    return waiting.stream().map(one -> Json.parseObject(one.body())).toList();
  }
}
