package org.motewatch.testbed.sim;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;
import static org.assertj.core.api.Assertions.within;
import static org.motewatch.protocol.time.Micros.DAY;
import static org.motewatch.protocol.time.Micros.HOUR;
import static org.motewatch.protocol.time.Micros.MILLISECOND;
import static org.motewatch.protocol.time.Micros.MINUTE;
import static org.motewatch.protocol.time.Micros.SECOND;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.motewatch.agent.core.NodeConfig;
import org.motewatch.gateway.core.GatewayCore;
import org.motewatch.gateway.core.GatewayOutput;
import org.motewatch.gateway.core.StoreRequest;
import org.motewatch.gateway.core.news.Finding;
import org.motewatch.gateway.core.news.Kind;
import org.motewatch.gateway.core.news.News;
import org.motewatch.gateway.views.MemoryHistory;
import org.motewatch.profiles.Profiles;
import org.motewatch.protocol.record.Alarm;
import org.motewatch.protocol.record.ChannelInfo;
import org.motewatch.protocol.record.ClockMark;
import org.motewatch.protocol.record.Limit;
import org.motewatch.protocol.record.NodeInfo;
import org.motewatch.protocol.record.NodeRecord;
import org.motewatch.protocol.record.Origin;
import org.motewatch.protocol.record.Scheme;
import org.motewatch.protocol.time.Windows;
import org.motewatch.protocol.wire.RecordCodec;
import org.motewatch.protocol.wire.WireFormatException;
import org.motewatch.testbed.Scenario;
import org.motewatch.testbed.generate.Greenhouse;

class PromisesTest {
  private static final Greenhouse SITE = new Greenhouse(16, 3 * DAY, MINUTE, 4);

  /** A gateway with no nodes around it. */
  private static final class Recorder implements GatewayOutput {
    final List<News> news = new ArrayList<>();
    final List<Map.Entry<Long, byte[]>> stored = new ArrayList<>();
    private final Deque<StoreRequest> requests = new ArrayDeque<>();
    GatewayCore core;
    long now;

    Recorder(Deployment site) {
      core = site.newGateway(0, this, site.start());
    }

    void receive(List<Map.Entry<Long, byte[]>> frames) {
      for (Map.Entry<Long, byte[]> frame : frames) {
        while (core.wakeAt() <= frame.getKey()) {
          now = Math.max(now, core.wakeAt());
          core.advance(now);
        }
        now = frame.getKey();
        core.receive(0, frame.getValue(), now);
        while (!requests.isEmpty()) {
          core.stored(requests.remove(), now);
        }
      }
    }

    @Override
    public void transmit(int port, int link, byte[] frame) {}

    @Override
    public void store(StoreRequest request) {
      requests.add(request);
      request.payloads().forEach(payload -> stored.add(Map.entry(now, payload)));
    }

    @Override
    public void publish(News item) {
      news.add(item);
    }
  }

  @TempDir Path folder;

  @ParameterizedTest
  @EnumSource(Scheme.class)
  void aRunsFramesAloneGiveANewCoreTheSameNews(Scheme scheme) throws IOException {
    Scenario scenario = story(scheme);
    Air lossy = Air.losing(0.2, new Random(1));
    List<Map.Entry<Long, byte[]>> frames = new ArrayList<>();
    Scenario.Outcome live =
        scenario.run(
            (sender, receiver, frame, arrival) ->
                lossy.carries(sender, receiver, frame, arrival)
                    && (receiver != 0 || frames.add(Map.entry(arrival, frame))));

    Recorder gateway = new Recorder(scenario.deployment());
    long last = Scenario.START + SITE.duration() - SITE.period();
    Windows windows = scenario.deployment().plan().windows();
    gateway.core.stopAfter(last);
    gateway.receive(frames);
    gateway.core.finish(last, Math.max(gateway.now, windows.deadline(windows.indexAt(last))));

    assertThat(live.findings()).hasSizeGreaterThan(5);
    assertThat(gateway.news).isEqualTo(live.news());
  }

  @ParameterizedTest
  @EnumSource(Scheme.class)
  void aCoreRestoredFromASnapshotInMidRunGivesExactlyTheSameNews(Scheme scheme)
      throws IOException, WireFormatException {
    Scenario scenario = story(scheme);
    List<Map.Entry<Long, byte[]>> frames = new ArrayList<>();
    long outage = Scenario.START + 29 * HOUR;
    scenario.run(
        (sender, receiver, frame, arrival) ->
            receiver != 0
                || ((arrival < outage || arrival > outage + 3 * HOUR)
                    && frames.add(Map.entry(arrival, frame))));
    Recorder live = new Recorder(scenario.deployment());
    live.receive(frames);
    Recorder unbroken = new Recorder(scenario.deployment());
    Recorder restored = new Recorder(scenario.deployment());

    for (int i = 0; i < live.stored.size(); i++) {
      unbroken.core.recover(live.stored.get(i).getValue(), live.stored.get(i).getKey());
      restored.core.recover(live.stored.get(i).getValue(), live.stored.get(i).getKey());
      if (i % (live.stored.size() / 40) == 0) {
        byte[] snapshot = restored.core.snapshot();
        restored.core = scenario.deployment().newGateway(1, restored, 0);
        restored.core.restore(snapshot);
      }
    }

    assertThat(unbroken.news).filteredOn(News.Incident.class::isInstance).hasSizeGreaterThan(10);
    assertThat(restored.news).isEqualTo(unbroken.news);
    assertThat(restored.core.snapshot()).isEqualTo(unbroken.core.snapshot());
  }

  @Test
  void aGatewayThatKeepsRestartingUnderLiveNodesFindsTheSame() throws IOException {
    Scenario scenario = story(Scheme.STANDING);
    Scenario.Outcome unbroken = scenario.run();
    for (long time = 3 * MINUTE; time < SITE.duration(); time += 88 * MINUTE) {
      scenario.at(time, Simulation::restartGateway);
    }

    Scenario.Outcome restarted = scenario.run();

    assertThat(restarted.findings()).containsExactlyInAnyOrderElementsOf(unbroken.findings());
    assertThat(scenario.flags(restarted)).isEqualTo(scenario.flags(unbroken));
    assertThat(restarted.ranges()).containsExactlyInAnyOrderElementsOf(unbroken.ranges());
  }

  @ParameterizedTest
  @CsvSource({"0, 26, 24", "0, 41, 2", "6, 29, 13", "11, 50, 9"})
  void onceABacklogIsInTheIncidentsAreThoseOfARunWithNoOutage(int station, int fromHour, int hours)
      throws IOException {
    Scenario scenario = story(Scheme.STANDING);
    Scenario.Outcome unbroken = scenario.run();
    long from = Scenario.START + fromHour * HOUR;
    scenario.at((fromHour + hours) * HOUR + 3 * MINUTE, Simulation::restartGateway);

    Scenario.Outcome outage =
        scenario.run(
            (sender, receiver, frame, arrival) ->
                (sender != station && receiver != station)
                    || arrival < from
                    || arrival > from + hours * HOUR);

    assertThat(outage.news())
        .as("the silence was noticed meanwhile")
        .anyMatch(news -> news instanceof News.Incident one && one.finding().kind() == Kind.SILENT);
    assertThat(outage.findings()).containsExactlyInAnyOrderElementsOf(unbroken.findings());
    assertThat(scenario.flags(outage)).isEqualTo(scenario.flags(unbroken));
    assertThat(scenario.enclosures(outage).outside()).isEmpty();
    assertThat(outage.history().incidents())
        .as("earlier incidents keep their ids")
        .containsAll(
            unbroken.history().incidents().stream().filter(one -> one.decided() < from).toList());
  }

  @Test
  void aNodeWhoseFirstWordsComeLaterThanTheHorizonIsStillJudged() throws IOException {
    Random random = new Random(1);
    Scenario scenario =
        Scenario.of(
            folder,
            "temperature",
            4,
            MINUTE,
            80 * HOUR,
            (node, time) ->
                new double[] {
                  node == 3 && time == 75 * HOUR ? 85 : 20 + 0.03 * random.nextGaussian()
                });

    Scenario.Outcome outcome =
        scenario.run(
            (sender, receiver, frame, arrival) ->
                sender != 3 || arrival > Scenario.START + 60 * HOUR);

    assertThat(outcome.verdicts()).containsExactly("fault silent 3", "fault spike 3");
    assertThat(scenario.enclosures(outcome).outside()).isEmpty();
  }

  @Test
  void aSilentNodeIsBlamedForNothingElseWhileItsNeighboursMoveOn() throws IOException {
    Random random = new Random(1);
    long dies = Scenario.START + 30 * HOUR;
    Scenario scenario =
        Scenario.of(
            folder,
            "temperature",
            8,
            MINUTE,
            40 * HOUR,
            (node, time) ->
                new double[] {
                  20 + 0.05 * random.nextGaussian() + Math.max(0, time - 30 * HOUR) * 2.0 / HOUR
                });

    Scenario.Outcome outcome =
        scenario.run(
            (sender, receiver, frame, arrival) ->
                sender != 3 || arrival < dies || arrival > dies + 9 * HOUR);

    assertThat(outcome.news())
        .filteredOn(News.Incident.class::isInstance)
        .extracting(news -> ((News.Incident) news).finding().kind())
        .containsOnly(Kind.SILENT);
  }

  @Test
  void aRebootLeavesAGapAndADriftingClockIsFollowed() throws IOException {
    Random random = new Random(1);
    long spike = 47 * HOUR;
    Scenario scenario =
        Scenario.of(
                folder,
                "temperature",
                3,
                MINUTE,
                2 * DAY,
                (node, time) ->
                    new double[] {
                      node == 3 && time == spike ? 85 : 20 + 0.03 * random.nextGaussian()
                    })
            .placed(Scenario.chain(3))
            .at(90 * MINUTE + 7 * SECOND, simulation -> simulation.reboot(3, 200e-6))
            .at(95 * MINUTE + 9 * SECOND, simulation -> simulation.reboot(2, -150e-6));

    Scenario.Outcome outcome = scenario.run();

    assertThat(outcome.ranges())
        .filteredOn(range -> range.status() == News.Status.GAP)
        .extracting(News.Enclosure::node)
        .containsExactlyInAnyOrder("2", "3");
    assertThat(outcome.verdicts()).containsExactly("fault spike 3");
    assertThat(outcome.findings().get(0).start())
        .as("uncorrected, it would be 33 s early")
        .isCloseTo(Scenario.START + spike, within(50 * MILLISECOND));
  }

  @Test
  void aFullOutboxDropsOnlyItsOwnNewsAndReportsTheGap() throws IOException {
    Random random = new Random(1);
    Scenario scenario =
        Scenario.of(
                folder,
                "temperature",
                3,
                MINUTE,
                30 * HOUR,
                (node, time) ->
                    new double[] {
                      20 + 3 * Math.sin(time / (double) HOUR * 2) + 0.03 * random.nextGaussian()
                    })
            .placed(Scenario.chain(3))
            .changed(site -> withOutbox(site, 300));

    Scenario.Outcome outcome =
        scenario.run(
            (sender, receiver, frame, arrival) ->
                receiver != 0
                    || arrival < Scenario.START + HOUR
                    || arrival > Scenario.START + 25 * HOUR);

    assertThat(scenario.enclosures(outcome).outside()).isEmpty();
    assertThat(outcome.ranges())
        .filteredOn(range -> range.status() == News.Status.GAP)
        .hasSize(3)
        .allMatch(
            gap -> gap.from() > Scenario.START + 2 * HOUR && gap.to() < Scenario.START + 26 * HOUR);
  }

  @Test
  void aDamagedSnapshotIsRefused() throws IOException {
    Scenario scenario = Scenario.of(folder, "time,node,t\n0,a,1\n60,a,1\n");
    scenario.run();
    byte[] snapshot = freshCore(scenario).snapshot();

    snapshot[snapshot.length / 2] ^= 1;
    assertThatThrownBy(() -> freshCore(scenario).restore(snapshot)).hasMessageContaining("damaged");
  }

  @Test
  void anAlarmThatOvertakesItsClockMarkIsDatedByItAllTheSame()
      throws IOException, WireFormatException {
    Scenario scenario =
        Scenario.of(folder, "temperature", 1, MINUTE, HOUR, (node, time) -> new double[] {20});
    scenario.run();
    Recorder gateway = new Recorder(scenario.deployment());
    long start = Scenario.START;

    for (NodeRecord record :
        List.of(
            new NodeInfo(new Origin(1, 0, 0), "1", MINUTE, HOUR, 1),
            new ChannelInfo(new Origin(1, 0, 1), 0, "temperature", 2, 25),
            new ClockMark(new Origin(1, 0, 2), 0, start),
            new Alarm(new Origin(1, 0, 4), 3 * MINUTE, 0, new Limit(false, 2), 100, false),
            new ClockMark(new Origin(1, 0, 3), MINUTE, start + 21 * MINUTE))) {
      gateway.core.recover(RecordCodec.encode(record), start + 23 * MINUTE);
    }
    gateway.core.advance(start + HOUR);

    MemoryHistory history = new MemoryHistory();
    gateway.news.forEach(history);
    assertThat(history.incidents())
        .extracting(News.Incident::id, incident -> incident.finding().start())
        .containsExactly(tuple(1L, start + 23 * MINUTE));
  }

  @Test
  void anAlarmJustBeforeARebootEndsWithItsLastReadingPastTheLimit() throws IOException {
    Scenario.Outcome outcome =
        Scenario.of(
                folder,
                "temperature",
                1,
                MINUTE,
                3 * HOUR,
                (node, time) -> new double[] {time == 82 * MINUTE ? 1 : 3})
            .limited("temperature<2")
            .at(82 * MINUTE + 30 * SECOND, simulation -> simulation.reboot(1, 0))
            .run();

    assertThat(outcome.findings())
        .filteredOn(finding -> finding.kind() == Kind.LIMIT)
        .extracting(Finding::end)
        .containsExactly(Scenario.START + 82 * MINUTE);
  }

  private static GatewayCore freshCore(Scenario scenario) {
    return new Recorder(scenario.deployment()).core;
  }

  private Scenario story(Scheme scheme) throws IOException {
    return Scenario.of(folder, SITE, SITE.story())
        .tuned(Scenario.tuning(Profiles.builtIn(), "paper", scheme, "temperature>26"));
  }

  private static Deployment withOutbox(Deployment site, long bytes) {
    List<NodeConfig> nodes =
        site.nodes().stream()
            .map(
                n ->
                    new NodeConfig(
                        n.name(),
                        n.links(),
                        n.medium(),
                        n.slot(),
                        n.scheme(),
                        n.windows(),
                        n.theta(),
                        n.period(),
                        n.heartbeat(),
                        n.channels(),
                        bytes))
            .toList();
    return new Deployment(
        site.network(),
        site.radio(),
        site.scheme(),
        site.plan(),
        nodes,
        site.start(),
        site.collisions(),
        site.seed());
  }
}
