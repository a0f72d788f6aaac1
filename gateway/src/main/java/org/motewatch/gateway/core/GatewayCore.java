package org.motewatch.gateway.core;

import static org.motewatch.protocol.time.Micros.NEVER;

import java.nio.BufferUnderflowException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.OptionalLong;
import java.util.function.Supplier;
import java.util.random.RandomGenerator;
import org.motewatch.gateway.core.alarm.Alarms;
import org.motewatch.gateway.core.judge.Timeline;
import org.motewatch.gateway.core.news.News;
import org.motewatch.gateway.core.news.NodeTrouble;
import org.motewatch.gateway.core.plan.SitePlan;
import org.motewatch.gateway.core.receive.Dated;
import org.motewatch.gateway.core.receive.Delivery;
import org.motewatch.gateway.core.receive.Description;
import org.motewatch.gateway.core.receive.Intake;
import org.motewatch.gateway.core.receive.SchemeReceiver;
import org.motewatch.gateway.core.snapshot.Pages;
import org.motewatch.gateway.core.snapshot.SnapshotException;
import org.motewatch.gateway.core.snapshot.StateIo;
import org.motewatch.protocol.link.IncomingBatch;
import org.motewatch.protocol.link.LinkHost;
import org.motewatch.protocol.link.Links;
import org.motewatch.protocol.link.Medium;
import org.motewatch.protocol.link.Station;
import org.motewatch.protocol.record.ChannelStatus;
import org.motewatch.protocol.seal.Refusal;
import org.motewatch.protocol.time.Dating;
import org.motewatch.protocol.time.Windows;
import org.motewatch.protocol.wire.Checksum;
import org.motewatch.protocol.wire.RecordCodec;
import org.motewatch.protocol.wire.WireFormatException;

/**
 * The gateway without its threads, ports and disk. Every {@code now} is the gateway's time, and
 * never goes back. After any call the shell looks at {@link #wakeAt}, and calls {@link #advance}
 * then. Not thread-safe.
 */
public final class GatewayCore {

  /** One radio or listener, with the links that it carries. */
  public record Port(Links links, Medium medium) {}

  private final SitePlan plan;
  private final GatewayOutput output;
  private final List<Station> stations = new ArrayList<>();
  private final SchemeReceiver receiver;
  private final Intake intake;
  private final Timeline timeline;
  private final Alarms alarms;
  private long now;

  /** From the restoring of a snapshot of version 1 until its alarms have been adopted. */
  private boolean lacksAlarms;

  private boolean followsOnlyAlarms;

  /** Outside a simulation, {@code random} must be cryptographically strong. */
  public GatewayCore(
      SitePlan plan, List<Port> ports, RandomGenerator random, GatewayOutput output, long start) {
    this(plan, ports, random, output, start, SchemeReceiver.NONE);
  }

  /** With a scheme that is being tried out. */
  public GatewayCore(
      SitePlan plan,
      List<Port> ports,
      RandomGenerator random,
      GatewayOutput output,
      long start,
      SchemeReceiver receiver) {
    this.plan = plan;
    this.receiver = receiver;
    this.output = output;
    this.now = start;
    for (Port port : ports) {
      stations.add(new Station(port.links(), port.medium(), random, new Host(stations.size())));
    }
    this.timeline = new Timeline(plan, start, output.shelf(), this::publishJudged, this::broadcast);
    this.alarms = new Alarms(plan, timeline::newIncidentId, output::publish, () -> now);
    this.intake = new Intake(plan, receiver, output::publish, new Distributor());
  }

  /** Returns the link on which the frame proved authentic, if it did. */
  public OptionalInt receive(int port, byte[] frame, long time) {
    judgeUntil(time);
    OptionalInt link = stations.get(port).receive(frame, time);
    stations.get(port).send(time);
    return link;
  }

  /** Returns those of the request's payloads that are no repeats. Only they need to be kept. */
  public List<byte[]> stored(StoreRequest request, long time) {
    judgeUntil(time);
    List<byte[]> fresh = new ArrayList<>();
    for (int i = 0; i < request.records.size(); i++) {
      if (intake.accept(request.records.get(i), time)) {
        fresh.add(request.payloads().get(i));
      }
    }
    if (!followsOnlyAlarms) {
      request.station.stored(request.batch);
    }
    request.station.send(time);
    return fresh;
  }

  /**
   * For a shell that can store nothing. From now on no batch is acknowledged and no window judged,
   * so the nodes keep their records, and this core's state must never be saved.
   */
  public void followOnlyAlarms() {
    followsOnlyAlarms = true;
    // A session would acknowledge its last batch again, though the shell has failed to store it.
    stations.forEach(Station::endChildrensSessions);
  }

  /** Takes in a record that was stored after the snapshot from which this core was restored. */
  public void recover(byte[] payload, long time) throws WireFormatException {
    judgeUntil(time);
    intake.accept(RecordCodec.decode(payload), time);
  }

  public void advance(long time) {
    judgeUntil(time);
    stations.forEach(station -> station.send(time));
  }

  /**
   * The owner takes a node's present levels as its new normal, as after moving a sensor. Its
   * offsets, drifts and doubts end with the open window. Only a snapshot keeps this.
   */
  public void acceptNewNormal(int node, long time) {
    judgeUntil(time);
    timeline.acceptNewNormal(node);
  }

  /** A node's ranges that still stand at this time, which have not been published as news yet. */
  public List<News.Enclosure> standingRanges(int node, long time) {
    return intake.standingRanges(node, time);
  }

  /** The state is from a backup, so records that were acknowledged since will never come again. */
  public void expectLosses() {
    intake.expectLosses();
  }

  /** What the owner must put right at the nodes, as things stand. */
  public List<NodeTrouble> troubles() {
    List<String> nodes = intake.undescribedNodes();
    String problem =
        "this database lacks the first records of "
            + String.join(", ", nodes)
            + "; restart the agent there";
    List<NodeTrouble> troubles = new ArrayList<>(alarms.troubles());
    if (!nodes.isEmpty()) {
      troubles.add(new NodeTrouble("nodes", problem, nodes, false));
    }
    return troubles;
  }

  /**
   * A snapshot of version 1 lacks the alarms. Once its journal is recovered, they are taken from
   * the history. Returns whether that was so.
   */
  public boolean adoptAlarms(Supplier<List<News.Incident>> stored) {
    if (!lacksAlarms) {
      return false;
    }
    lacksAlarms = false;
    intake.describeAgain(alarms);
    alarms.adopt(stored.get());
    return true;
  }

  /** The nodes that this one is compared with, nearest first. */
  public List<Integer> neighbours(int node) {
    return timeline.neighbours(node);
  }

  /** When the next window is judged. To repeat a run exactly, repeat the time of that call too. */
  public long nextDeadline() {
    return followsOnlyAlarms ? NEVER : timeline.nextDeadline();
  }

  public long wakeAt() {
    long wake = nextDeadline();
    for (Station station : stations) {
      wake = Math.min(wake, station.wakeAt());
    }
    return wake;
  }

  /** The readings end at this time, so the silence after it is not judged. */
  public void stopAfter(long lastReading) {
    timeline.stopAfter(lastReading);
  }

  /** Ends a run that was told where to stop: every incident ends, and every range is published. */
  public void finish(long lastReading, long time) {
    judgeUntil(time);
    timeline.finish(lastReading, time);
    alarms.finish();
    intake.finish(lastReading);
  }

  public Map<Refusal, Long> refusals() {
    Map<Refusal, Long> all = new EnumMap<>(Refusal.class);
    stations.forEach(
        station -> station.refusals().forEach((why, count) -> all.merge(why, count, Long::sum)));
    return all;
  }

  /**
   * All that later verdicts depend on. Session keys are left out on purpose: a restored counter
   * would repeat nonces, so the nodes shake hands again.
   */
  public byte[] snapshot() {
    Pages pages = new Pages(output.shelf()).save(this::transfer);
    byte[] state = StateIo.save(io -> transferHead(io, pages));
    return ByteBuffer.allocate(state.length + Integer.BYTES)
        .put(state)
        .putInt(Checksum.of(state, state.length))
        .array();
  }

  /**
   * Takes up a snapshot, in a core that has had no input. Nodes may have been added or removed.
   * With other windows or another scheme, the open incidents end and the learning starts anew.
   *
   * @throws SnapshotException if it is damaged or of an unknown version
   */
  public void restore(byte[] snapshot) {
    int length = snapshot.length - Integer.BYTES;
    if (length <= 0 || ByteBuffer.wrap(snapshot).getInt(length) != Checksum.of(snapshot, length)) {
      throw new SnapshotException("is damaged");
    }
    Pages pages = new Pages(output.shelf());
    try {
      StateIo.restore(snapshot, io -> transferHead(io, pages));
      pages.restore(this::transfer);
    } catch (BufferUnderflowException | IllegalArgumentException | NegativeArraySizeException e) {
      throw new SnapshotException("is not one that this version reads");
    }
    intake.describeAgain(alarms);
    alarms.followPlan();
  }

  private static void transferHead(StateIo io, Pages pages) {
    io.transferVersion();
    pages.transfer(io);
  }

  private void transfer(StateIo io) {
    SitePlan saved =
        plan.with(io.constant(plan.scheme()), new Windows(io.i64(plan.windows().length())));
    now = Math.max(now, io.i64(now));
    intake.transfer(io);
    Timeline judged =
        saved.equals(plan)
            ? timeline
            : new Timeline(saved, now, output.shelf(), this::publishJudged, notice -> {});
    judged.transfer(io);
    lacksAlarms = io.version() == 1;
    if (!lacksAlarms) {
      alarms.transfer(io);
    }
    if (!saved.equals(plan)) {
      timeline.succeed(judged, now);
      intake.describeAgain((delivery, description) -> timeline.add(delivery, description, now));
    }
  }

  private void judgeUntil(long time) {
    now = time;
    if (nextDeadline() <= time) {
      timeline.advance(time);
      alarms.endWindow();
      receiver.notices().forEach(this::broadcast);
      intake.giveUpBefore(time - Timeline.HORIZON, time - plan.windows().length());
    }
  }

  private void publishJudged(News news) {
    output.publish(news);
    alarms.hear(news);
  }

  private void broadcast(byte[] notice) {
    stations.forEach(station -> station.broadcast(notice));
  }

  /** Alarms are followed at once, and all else is judged with its window. */
  private final class Distributor implements Dated {
    @Override
    public void add(Delivery delivery, Description description) {

      if (!lacksAlarms) {
        alarms.add(delivery, description);
      } else if (delivery.record().urgent()) {
        // The history has this alarm under the next id, and later incidents under those after it.
        timeline.newIncidentId();
      }
      if (!delivery.isOfLimits() && !followsOnlyAlarms) {
        timeline.add(delivery, description, now);
      }
    }

    @Override
    public void redate(Delivery was, Delivery is) {
      if (!followsOnlyAlarms) {
        timeline.redate(was, is, now);
      }
    }

    @Override
    public void addUndated(String node, String channel, ChannelStatus status, Dating latest) {
      alarms.addUndated(node, channel, status, latest);
    }

    @Override
    public void moveUndated(String node, int boot, Dating latest) {
      alarms.moveUndated(node, boot, latest);
    }
  }

  private final class Host implements LinkHost {
    private final int port;

    Host(int port) {
      this.port = port;
    }

    @Override
    public void transmit(int link, byte[] frame) {
      output.transmit(port, link, frame);
    }

    @Override
    public boolean accept(IncomingBatch batch, long time) {
      output.store(new StoreRequest(stations.get(port), batch));
      return true;
    }

    @Override
    public OptionalLong gatewayTime(long time) {
      return OptionalLong.of(time);
    }
  }
}
