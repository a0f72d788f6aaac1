package org.motewatch.gateway.views;

import static org.assertj.core.api.Assertions.assertThat;
import static org.motewatch.gateway.StoredSite.AWKWARD;
import static org.motewatch.gateway.StoredSite.incident;
import static org.motewatch.protocol.time.Micros.HOUR;
import static org.motewatch.protocol.time.Micros.MINUTE;
import static org.motewatch.protocol.time.Micros.NEVER;

import java.io.IOException;
import java.io.StringWriter;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.motewatch.gateway.StoredSite;
import org.motewatch.gateway.core.news.Kind;
import org.motewatch.gateway.core.news.News;
import org.motewatch.gateway.core.news.Span;
import org.motewatch.gateway.core.news.Verdict;
import org.motewatch.gateway.documents.SeriesDocument;
import org.motewatch.gateway.export.ReadingsExport;
import org.motewatch.profiles.Profiles;

class HistoryTest {
  private static final String CHANNEL = "temperature";

  private static final News[] STORY = {
    new News.Enclosure(
        AWKWARD, CHANNEL, 0, 3 * HOUR, 19.5, 20.5, 1 / 3600.0, News.Status.CONFIRMED),
    new News.Enclosure(
        AWKWARD, CHANNEL, 90 * MINUTE, 90 * MINUTE, 85, 85, 0, News.Status.CONFIRMED),
    new News.Enclosure(
        AWKWARD,
        CHANNEL,
        3 * HOUR + 1,
        5 * HOUR,
        Double.NaN,
        Double.NaN,
        Double.NaN,
        News.Status.GAP),
    incident(1, Verdict.FAULT, Kind.SPIKE, AWKWARD, 90 * MINUTE, 90 * MINUTE),
    new News.Coverage(1, Span.of(AWKWARD, CHANNEL, 90 * MINUTE, 90 * MINUTE), 2 * HOUR),
    incident(2, Verdict.EVENT, Kind.LOCAL, AWKWARD, 2 * HOUR, NEVER),
    new News.Coverage(2, Span.of(AWKWARD, CHANNEL, 2 * HOUR, 150 * MINUTE), 2 * HOUR),
    new News.Coverage(2, Span.of(AWKWARD, CHANNEL, 3 * HOUR, 3 * HOUR), 3 * HOUR),
    new News.Retraction(2, Span.of(AWKWARD, CHANNEL, 3 * HOUR, 3 * HOUR)),
    incident(3, Verdict.FAULT, Kind.DRIFT, AWKWARD, 0, NEVER),
    new News.Coverage(3, Span.of(AWKWARD, CHANNEL, 0, HOUR), HOUR),
    new News.Withdrawal(3),
    incident(4, Verdict.DOUBTFUL, Kind.NONE, "a", HOUR, 2 * HOUR)
  };

  @TempDir Path folder;
  private StoredSite site;

  @BeforeEach
  void open() {
    site = new StoredSite(folder);
  }

  @AfterEach
  void close() {
    site.close();
  }

  @Test
  void aReplayAndTheDatabaseGiveTheSameAnswersAndTheSameExport() throws IOException {
    ReplayHistory replay =
        new ReplayHistory(
            StoredSite.OUTLINE,
            0,
            6 * HOUR,
            List.of(Profiles.builtIn().channels().find(CHANNEL, 0)));
    Stream.of(STORY).forEach(replay);
    site.publish(STORY);
    site.now = 6 * HOUR;
    Set<Verdict> all = IncidentQuery.ALL.verdicts();

    for (History history : List.of(replay, site.history)) {
      assertThat(ids(history, IncidentQuery.ALL)).containsExactly(2L, 1L, 4L);
      assertThat(ids(history, IncidentQuery.OPEN)).containsExactly(2L);
      assertThat(ids(history, new IncidentQuery(AWKWARD, all, false, 0, 100 * MINUTE, 0, 9)))
          .containsExactly(1L);
      assertThat(ids(history, new IncidentQuery("", all, false, 100 * MINUTE, NEVER, 1, 1)))
          .containsExactly(4L);
      assertThat(ids(history, new IncidentQuery("", Set.of(Verdict.FAULT), false, 0, NEVER, 0, 9)))
          .containsExactly(1L);
      assertThat(Json.text(SeriesDocument.of(history, AWKWARD, CHANNEL, HOUR, 2 * HOUR, 100)))
          .endsWith(
              "\"ranges\":[[0,10800000,19.5,20.5,3,0]],\"readings\":[[5400000,85]],\"gaps\":[]}");
      assertThat(
              export(history, false)
                  .replace("\"'" + AWKWARD.replace("\"", "\"\"") + "\",temperature", "N"))
          .isEqualTo(
              """
              time,node,channel,value,low,high,source,verdict,kind,incident
              1970-01-01T00:00:00Z,N,,19.5,20.5,confirmed,ok,,
              1970-01-01T01:00:00Z,N,,20.5,21.5,confirmed,ok,,
              1970-01-01T01:30:00Z,N,85,85,85,exact,fault,spike,1
              1970-01-01T02:00:00Z,N,,21.5,22.5,confirmed,event,local,2
              1970-01-01T03:00:00Z,N,,22.5,23.5,confirmed,ok,,
              """);
      assertThat(export(history, true)).hasLineCount(5).doesNotContain("fault");
    }
  }

  @Test
  void aRangeIsAssumedOnlyWhileItsNodeMayBeQuietAndIsExportedOnlyOnceJudged() throws IOException {
    site.now = 30 * MINUTE;
    site.stand("a", CHANNEL, 20);
    site.now = HOUR + 2 * MINUTE;
    String onlyTheReading =
        """
        time,node,channel,value,low,high,source,verdict,kind,incident
        1970-01-01T00:30:00Z,a,temperature,20,20,20,exact,ok,,
        """;
    assertThat(export(site.history, false)).isEqualTo(onlyTheReading);

    site.now = 80 * MINUTE;
    assertThat(export(site.history, false))
        .isEqualTo(onlyTheReading + "1970-01-01T01:00:00Z,a,temperature,,19.5,20.5,assumed,ok,,\n");

    site.now = 2 * HOUR;
    assertThat(export(site.history, false)).isEqualTo(onlyTheReading);
    assertThat(export(site.history, true)).isEqualTo(onlyTheReading);
    assertThat(Json.text(SeriesDocument.of(site.history, "a", CHANNEL, 0, site.now, 100)))
        .contains("\"ranges\":[]");
  }

  @Test
  void aRemovedNodeKeepsItsHistoryButHasNoPresent() throws IOException {
    site.stand("gone", CHANNEL, 20);
    site.publish(
        new News.Enclosure("gone", CHANNEL, MINUTE, MINUTE, 85, 85, 0, News.Status.CONFIRMED),
        incident(1, Verdict.FAULT, Kind.SILENT, "never heard", 0, MINUTE));
    site.now = 10 * MINUTE;

    assertThat(site.history.nodes()).hasSize(3);
    assertThat(site.history.removedNodes())
        .extracting(NodeState::name)
        .containsExactly("gone", "never heard")
        .allMatch(site.history::hasNode);
    assertThat(site.history.hasNode("other")).isFalse();
    assertThat(site.history.removedNodes().get(0).channels())
        .singleElement()
        .matches(ChannelState::isStale);
    assertThat(export(site.history, false)).contains("00:01:00Z,gone,temperature,85,85,85,exact");
  }

  @Test
  void inAReplayANodeWasLastHeardAtItsLastReadingAndNeverAfterTheEnd() {
    ReplayHistory replay =
        new ReplayHistory(
            StoredSite.OUTLINE, 0, HOUR, List.of(Profiles.builtIn().channels().find(CHANNEL, 0)));
    Stream.of(
            new News.Reading("a", CHANNEL, 20 * MINUTE, 16.8),
            new News.Reading("a", CHANNEL, 10 * MINUTE, 15),
            new News.Arrival("a", 2 * HOUR, false),
            new News.Arrival("b", 2 * HOUR, false))
        .forEach(replay);

    assertThat(replay.nodes())
        .extracting(NodeState::lastHeard)
        .containsExactly(20 * MINUTE, HOUR, NEVER);
    assertThat(replay.nodes().get(0).channels().get(0).last().value()).isEqualTo(16.8);
  }

  @Test
  void aZonesMeanLeavesOutFaultsButNotEvents() {
    site.stand("a", CHANNEL, 20);
    site.stand("b", CHANNEL, 30);
    site.stand(AWKWARD, CHANNEL, 85);
    site.publish(
        incident(1, Verdict.EVENT, Kind.LOCAL, "b", 0, NEVER),
        incident(2, Verdict.FAULT, Kind.STUCK, AWKWARD, 0, NEVER),
        incident(3, Verdict.EVENT, Kind.LIMIT, AWKWARD, 0, NEVER));

    Overview overview = new Overview(site.history);
    assertThat(overview.means())
        .singleElement()
        .extracting(Overview.Mean::value, Overview.Mean::sound)
        .containsExactly(25.0, 2);
    assertThat(overview.open()).extracting(IncidentState::id).containsExactly(3L, 1L, 2L);
  }

  @Test
  void theMeanOfWindsAroundNorthIsNorth() {
    site.stand("a", "wind_direction", 350);
    site.stand("b", "wind_direction", 20);

    assertThat(new Overview(site.history).means().get(0).value()).isEqualTo(5);
  }

  @Test
  void aThinnedCurveStaysSmallAndStillEnclosesEveryRangeAndTheExtremeReadings() {
    Random random = new Random(1);
    List<News.Enclosure> ranges = new ArrayList<>();
    Curve curve = new Curve(0, 10_000 * MINUTE, 90);
    for (long time = 0; time < 10_000 * MINUTE; time += MINUTE) {
      double low = random.nextGaussian();
      ranges.add(
          new News.Enclosure(
              "a",
              CHANNEL,
              time,
              time + MINUTE - 1,
              low,
              low + 1,
              random.nextGaussian() / 60,
              News.Status.CONFIRMED));
      double exact = time == 4321 * MINUTE ? 85 : low;
      curve.accept(
          new News.Enclosure("a", CHANNEL, time, time, exact, exact, 0, News.Status.CONFIRMED));
    }
    ranges.forEach(curve);

    List<News.Enclosure> kept = curve.enclosures();
    assertThat(kept)
        .hasSizeLessThanOrEqualTo(90)
        .anyMatch(one -> one.low() == 85 && one.from() == 4321 * MINUTE);
    for (News.Enclosure range : ranges) {
      double shift = Ranges.shift(range, range.to());
      assertThat(kept)
          .anyMatch(
              band ->
                  band.from() <= range.from()
                      && band.to() >= range.to()
                      && band.low() <= range.low() + Math.min(0, shift)
                      && band.high() >= range.high() + Math.max(0, shift));
    }
  }

  private static List<Long> ids(History history, IncidentQuery query) {
    return history.incidents(query).stream().map(IncidentState::id).toList();
  }

  private static String export(History history, boolean clean) throws IOException {
    StringWriter text = new StringWriter();
    new ReadingsExport(List.of(), List.of(), Long.MIN_VALUE, NEVER, HOUR, clean)
        .write(history, text);
    return text.toString();
  }
}
