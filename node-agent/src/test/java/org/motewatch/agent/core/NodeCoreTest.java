package org.motewatch.agent.core;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.motewatch.protocol.time.Micros.DAY;
import static org.motewatch.protocol.time.Micros.HOUR;
import static org.motewatch.protocol.time.Micros.MINUTE;
import static org.motewatch.protocol.time.Micros.SECOND;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.Random;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.motewatch.agent.core.relay.SendSlot;
import org.motewatch.agent.core.relay.WriteRequest;
import org.motewatch.agent.core.screen.ChannelSetup;
import org.motewatch.profiles.Profiles;
import org.motewatch.profiles.model.RadioProfile;
import org.motewatch.protocol.admission.Admission;
import org.motewatch.protocol.link.ChildLink;
import org.motewatch.protocol.link.IncomingBatch;
import org.motewatch.protocol.link.LinkHost;
import org.motewatch.protocol.link.Links;
import org.motewatch.protocol.link.ParentLink;
import org.motewatch.protocol.link.Station;
import org.motewatch.protocol.record.ChannelInfo;
import org.motewatch.protocol.record.NodeInfo;
import org.motewatch.protocol.record.NodeRecord;
import org.motewatch.protocol.record.Report;
import org.motewatch.protocol.record.Scheme;
import org.motewatch.protocol.seal.Secret;
import org.motewatch.protocol.time.Windows;

/** A relay, node 1, between a bare parent and some leaves, on air that loses nothing. */
class NodeCoreTest {
  private static final Secret KEY = new Secret(new byte[Secret.BYTES]);
  private static final Profiles PROFILES =
      Profiles.extendedBy(Map.of("radio.rylr998.region", "EU868"));

  private final List<NodeCore> nodes = new ArrayList<>();
  private final Deque<Runnable> pending = new ArrayDeque<>();
  private final List<NodeRecord> arrived = new ArrayList<>();
  private final Random random = new Random(1);
  private RadioProfile radio = PROFILES.radio("paper");
  private long heartbeat = HOUR;
  private long outboxBytes = 1 << 16;
  private Station parent;
  private long parentsOffset = DAY;
  private boolean parentIsReachable = true;
  private long now;

  @Test
  void aRelayWhoseChildrenKeepAskingForTheTimeStillHasAirTimeToAskForItself() {
    radio = PROFILES.radio("rylr998");
    parentIsReachable = false;
    start(12);
    run(3 * HOUR);

    parentIsReachable = true;
    run(3 * HOUR);

    assertThat(nodes).allMatch(node -> node.dating().isPresent());
  }

  @Test
  void aClockThatWasSetReachesTheLeavesWithTheirNextReports() {
    start(1);
    run(5 * HOUR);

    parentsOffset += DAY;
    restartParent();
    run(3 * HOUR);

    assertThat(nodes.get(1).dating().orElseThrow().timeAt(now))
        .isCloseTo(now + parentsOffset, within(SECOND));
  }

  @Test
  void aParentThatHasLostEverythingIsToldAgainWhoTheNodesAre() {
    start(1);
    run(DAY);
    List<NodeRecord> descriptions = descriptions();
    arrived.clear();

    restartParent();
    run(2 * HOUR);
    assertThat(descriptions()).isNotEmpty().allMatch(record -> record.origin().node() == 1);
    run(7 * DAY);

    assertThat(descriptions).hasSize(4);
    assertThat(descriptions()).hasSameElementsAs(descriptions);
  }

  @Test
  void anOutboxThatFillsWithWhatWaitsForTheNextReportIsSentWithoutOne() {
    outboxBytes = 40;
    heartbeat = 3 * DAY;
    start(0);

    run(10 * DAY);

    assertThat(arrived).filteredOn(Report.class::isInstance).hasSizeGreaterThanOrEqualTo(3);
  }

  private List<NodeRecord> descriptions() {
    return arrived.stream()
        .filter(record -> record instanceof NodeInfo || record instanceof ChannelInfo)
        .toList();
  }

  private void start(int leaves) {
    restartParent();
    List<ChildLink> children =
        IntStream.range(2, 2 + leaves)
            .mapToObj(leaf -> new ChildLink(leaf, KEY, Set.of(leaf)))
            .toList();
    addNode(1, 0, children);
    children.forEach(child -> addNode(child.link(), 1, List.of()));
  }

  private void addNode(int number, int parentNumber, List<ChildLink> children) {
    NodeConfig config =
        new NodeConfig(
            "n" + number,
            new Links(
                number, List.of(new ParentLink(number, KEY, parentNumber, KEY)), children, KEY),
            radio,
            new SendSlot(0, 1),
            Scheme.STANDING,
            new Windows(8 * MINUTE),
            2,
            MINUTE,
            heartbeat,
            List.of(new ChannelSetup(PROFILES.channels().find("temperature", 2), List.of())),
            outboxBytes);
    nodes.add(
        new NodeCore(
            config,
            0,
            List.of(),
            random,
            new NodeOutput() {
              @Override
              public void transmit(int link, byte[] frame) {
                send(link == number ? parentNumber : link, frame);
              }

              @Override
              public void write(WriteRequest request) {
                pending.add(() -> nodes.get(number - 1).written(request, now));
              }
            }));
  }

  private void restartParent() {
    ChildLink relay =
        new ChildLink(1, KEY, IntStream.range(1, 20).boxed().collect(Collectors.toSet()));
    parent =
        new Station(
            new Links(0, List.of(), List.of(relay), KEY),
            radio,
            random,
            new LinkHost() {
              @Override
              public void transmit(int link, byte[] frame) {
                send(link, frame);
              }

              @Override
              public boolean accept(IncomingBatch batch, long time) {
                Admission.admit(batch, (record, bytes) -> arrived.add(record), refusal -> {});
                return pending.add(() -> parent.stored(batch));
              }

              @Override
              public OptionalLong gatewayTime(long time) {
                return OptionalLong.of(time + parentsOffset);
              }
            });
  }

  private void send(int receiver, byte[] frame) {
    if (receiver > 0) {
      pending.add(() -> nodes.get(receiver - 1).receive(frame, now));
    } else if (parentIsReachable) {
      pending.add(() -> parent.receive(frame, now));
    }
  }

  private void run(long duration) {
    for (long end = now + duration; now < end; ) {
      nodes.forEach(node -> node.advance(now));
      parent.send(now);
      if (pending.isEmpty()) {
        now =
            nodes.stream()
                .mapToLong(NodeCore::wakeAt)
                .reduce(Math.min(end, parent.wakeAt()), Math::min);
      } else {
        pending.remove().run();
      }
    }
  }
}
