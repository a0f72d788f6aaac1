package org.motewatch.gateway.alert;

import static org.assertj.core.api.Assertions.assertThat;
import static org.motewatch.gateway.alert.AlertedSite.alarm;
import static org.motewatch.gateway.alert.AlertedSite.ended;
import static org.motewatch.gateway.alert.Route.EVERYTHING;
import static org.motewatch.protocol.time.Micros.DAY;
import static org.motewatch.protocol.time.Micros.HOUR;
import static org.motewatch.protocol.time.Micros.MINUTE;

import java.io.IOException;
import java.net.URI;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.motewatch.gateway.core.news.News;
import org.motewatch.gateway.store.Deliveries;
import org.motewatch.gateway.store.OutletBook;
import org.motewatch.gateway.views.Json;
import org.motewatch.profiles.port.Trouble;

/** An outlet that takes only so many messages a day. */
class RationTest {
  private static final int LIMIT = 100;
  private static final Outlet PHONE =
      new Webhook("phone", URI.create("http://127.0.0.1/"), true, Map.of(), "", EVERYTHING, LIMIT);

  private final List<Map<String, Object>> sent = new ArrayList<>();
  @TempDir Path folder;
  @AutoClose private AlertedSite site;

  @BeforeEach
  void start() {
    site = new AlertedSite(folder);
  }

  @Test
  void aLimitThatFlapsAllDayLeavesRoomForANewAlarmEvenAfterARestart() throws Exception {
    int id = 0;
    for (long time = 0; time < 23 * HOUR; time += 10 * MINUTE) {
      id++;
      at(time, alarm(id, "shed"));
      at(time + 5 * MINUTE, ended(id, "shed"));
    }
    assertThat(sent).hasSizeBetween(LIMIT / 2, LIMIT * 8 / 10);

    at(23 * HOUR, alarm(1000, "freezer"));
    assertThat(last().get("title")).asString().startsWith("Limit crossed at freezer");
    assertThat(last()).containsEntry("priority", 5);

    at(23 * HOUR + MINUTE, alarm(1001, "shed"));
    at(23 * HOUR + 2 * MINUTE, ended(1001, "shed"));
    at(23 * HOUR + 3 * MINUTE, alarm(1002, "shed"), new News.Severity(1002, 30));
    assertThat(((Map<?, ?>) last().get("incident")).get("id")).isEqualTo(1002);
  }

  @Test
  void evenNewAlarmsAllDayNeverUseUpTheLimitAndNoneIsLost() throws Exception {
    int alarms = 24 * 6;
    for (int id = 1; id <= alarms; id++) {
      at(id * 10L * MINUTE - 1, alarm(id, "node " + id));
      site.stored.store.acknowledge(id, 0);
    }
    assertThat(sent).hasSizeLessThanOrEqualTo(LIMIT);

    at(2 * DAY);
    at(2 * DAY + HOUR);
    assertThat(sent.stream().mapToInt(alert -> (Integer) alert.getOrDefault("count", 0)).sum())
        .isEqualTo(alarms);
  }

  @Test
  void aBurstIsOneMessageInWhichNoAllClearStandsAboveAnAlarm() throws Exception {
    site.at(
        0, IntStream.rangeClosed(1, 20).mapToObj(id -> alarm(id, "n" + id)).toArray(News[]::new));
    at(MINUTE, ended(20, "n20"));

    assertThat(sent).hasSize(1);
    assertThat(last())
        .containsEntry("title", "Limit crossed at n19, and 19 more")
        .containsEntry("priority", 5)
        .containsEntry("count", 20);
  }

  /** Each time with a new courier, which knows only what is stored. */
  private void at(long time, News... news) throws IOException, InterruptedException {
    site.at(time, news);
    Courier courier =
        new Courier(
            PHONE,
            "site",
            new Deliveries(site.stored.db).of(PHONE.name()),
            new Ration(PHONE, new OutletBook(site.stored.db), () -> time),
            new Trouble(PHONE.name()));
    for (boolean more = true; more; ) {
      more = courier.sendNext(alerts -> sent.add(Json.parseObject(alerts.get(0).json())));
    }
  }

  private Map<String, Object> last() {
    return sent.get(sent.size() - 1);
  }
}
