package org.motewatch.gateway.web;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.motewatch.gateway.StoredSite.incident;
import static org.motewatch.protocol.time.Micros.HOUR;
import static org.motewatch.protocol.time.Micros.MINUTE;
import static org.motewatch.protocol.time.Micros.NEVER;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.motewatch.gateway.StoredSite;
import org.motewatch.gateway.core.news.Kind;
import org.motewatch.gateway.core.news.News;
import org.motewatch.gateway.core.news.Verdict;
import org.motewatch.gateway.documents.SiteDocuments;
import org.motewatch.gateway.export.PlainText;
import org.motewatch.gateway.store.Changes;
import org.motewatch.gateway.views.Json;
import org.motewatch.gateway.views.Overview;

/** What the API, the metrics and status say of node a, which read 8 C at 01:00. */
class PresentValuesTest {
  private static final String CHANNEL = "temperature";

  @TempDir Path folder;
  @AutoClose private StoredSite site;

  @BeforeEach
  void readEight() {
    site = new StoredSite(folder);
    site.now = HOUR;
    site.stand("a", CHANNEL, 8);
    site.now = HOUR + 5 * MINUTE;
  }

  @Test
  void theValueIsTheLastReadingWithItsTimeAndNotTheMiddleOfTheRange() {
    site.standWithNoReading("a", CHANNEL, 8.2);

    assertThat(api())
        .contains(
            json("'value':8,'last':{'value':8,'time':'1970-01-01T01:00:00Z'},'low':7.7,'high':8.7"),
            json("'state':'ok','reporting':true"),
            json("'heard':'1970-01-01T01:00:00Z'"));
    assertThat(status()).contains("temperature 8 C (5 min ago)");
    assertThat(metrics())
        .contains(
            json("channel_value{channel='temperature',node='a',unit='C'} 8.0"),
            json("channel_read_timestamp_seconds{channel='temperature',node='a'} 3600.0"));
  }

  @Test
  void anAlarmsReadingShowsAtOnceWithoutTheRangeThatItLeftAndABacklogDoesNotReplaceIt() {
    site.publish(new News.Reading("a", CHANNEL, site.now, -1));
    site.publish(new News.Reading("a", CHANNEL, site.now - MINUTE, 7.9));

    assertThat(api())
        .contains(json("'value':-1,'last':{'value':-1,'time':'1970-01-01T01:05:00Z'},'low':null"));
  }

  @Test
  void anOverdueNodeHasNoValueAndIsLeftOutOfTheMeanThoughNoSilenceIsDecidedYet() {
    site.now = 2 * HOUR + MINUTE;
    site.stand("b", CHANNEL, 20);

    assertIsStale();
    assertThat(api())
        .contains(
            json("'name':'a','state':'silent','reporting':false"),
            json("'value':20,'sound':1,'sensors':2,'oldest':'1970-01-01T02:01:00Z'"));
    assertThat(metrics()).contains(json("node_up{node='a'} 0"));
    assertThat(status()).contains("temperature unknown (was 8 C 61 min ago)");
  }

  @Test
  void aDeadNodeWithAnOpenAlarmIsNotReporting() {
    site.publish(incident(1, Verdict.EVENT, Kind.LIMIT, "a", HOUR, NEVER));
    site.now = 3 * HOUR;

    assertThat(api()).contains(json("'name':'a','state':'event','reporting':false"));
    assertThat(status()).contains("event, not reporting");
  }

  @Test
  void aLostSensorIsStaleAtOnceUntilALaterReading() {
    site.publish(new News.SensorLost("a", CHANNEL, site.now));
    site.publish(new News.Reading("a", CHANNEL, HOUR, 8));

    assertIsStale();
    assertThat(api()).contains(json("'name':'a','state':'stale'"), json("'lost':true"));
    assertThat(status()).contains("temperature lost (was 8 C 5 min ago)");

    site.now = HOUR + 6 * MINUTE;
    site.publish(new News.Reading("a", CHANNEL, site.now, 8.1));
    site.publish(new News.SensorLost("a", CHANNEL, site.now - 2 * MINUTE));
    assertThat(api()).contains(json("'name':'a','state':'ok'"), json("'value':8.1,'last'"));
  }

  @Test
  void aSensorThatNeverGaveAReadingShowsAsLostUntilItsNodeNoLongerHasIt() {
    site.publish(new News.SensorLost("a", "humidity", site.now));
    assertThat(api())
        .contains(
            json("'name':'a','state':'stale'"),
            json("'name':'humidity','unit':'%RH','value':null,'last':null"));
    assertThat(status()).contains("humidity lost");

    Changes described = new Changes();
    described.filing = new Changes.Filing(0);
    described.filing.sensors().put("a", new Changes.Sensors(Map.of(), List.of(CHANNEL)));
    site.store.commit(described, site.now);
    assertThat(api()).contains(json("'name':'a','state':'ok'"), json("'value':8,'last'"));
  }

  @Test
  void aNodeIsNotReportingUntilItIsHeardAfterTheGatewaysStartThoughItsReadingStands() {
    site.started = site.now;
    site.publish();
    assertThat(api())
        .contains(json("'name':'a','state':'waiting','reporting':false"), json("'value':8,'last'"));

    site.stand("a", CHANNEL, 8);
    assertThat(api()).contains(json("'name':'a','state':'ok','reporting':true"));
  }

  @Test
  void anAgentThatSendsNoReadingsShowsOnlyItsRange() {
    site.standWithNoReading("b", CHANNEL, 20);

    assertThat(api())
        .contains(
            json("'value':null,'last':null,'low':19.5,'high':20.5,'stale':false"),
            json("'sound':1,'sensors':2"));
    assertThat(status()).contains("temperature between 19.5 and 20.5 C");
    assertThat(metrics()).doesNotContain(json("node='b',unit="));
  }

  private void assertIsStale() {
    assertThat(api())
        .contains(
            json(
                "'value':null,'last':{'value':8,'time':'1970-01-01T01:00:00Z'},'low':null,'high':null,'stale':true"),
            json("'verdict':'stale'"));
    assertThat(metrics())
        .contains(json("node='a',verdict='stale'} 1"))
        .doesNotContain(json("node='a',unit="));
  }

  private String api() {
    return Json.text(new SiteDocuments(new Overview(site.history)).site());
  }

  private String status() {
    return PlainText.status(new Overview(site.history), "");
  }

  private String metrics() {
    return new String(Metrics.of(new Overview(site.history), true, 0), UTF_8);
  }

  private static String json(String withApostrophes) {
    return withApostrophes.replace('\'', '"');
  }
}
