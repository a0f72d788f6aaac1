package org.motewatch.testbed.load;

import static org.motewatch.protocol.time.Micros.DAY;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.Function;
import java.util.random.RandomGenerator;
import org.motewatch.gateway.core.plan.SitePlan;
import org.motewatch.gateway.daemon.GatewayConfig;
import org.motewatch.profiles.station.StationFile;
import org.motewatch.protocol.link.ChildLink;
import org.motewatch.protocol.link.LinkHost;
import org.motewatch.protocol.link.Links;
import org.motewatch.protocol.link.Medium;
import org.motewatch.protocol.link.Parcel;
import org.motewatch.protocol.link.ParentLink;
import org.motewatch.protocol.link.Station;
import org.motewatch.protocol.record.ChannelInfo;
import org.motewatch.protocol.record.ChannelStatus;
import org.motewatch.protocol.record.ClockMark;
import org.motewatch.protocol.record.Item;
import org.motewatch.protocol.record.LastReading;
import org.motewatch.protocol.record.Limit;
import org.motewatch.protocol.record.LimitStatus;
import org.motewatch.protocol.record.Mark;
import org.motewatch.protocol.record.NodeInfo;
import org.motewatch.protocol.record.NodeRecord;
import org.motewatch.protocol.record.Origin;
import org.motewatch.protocol.record.Report;
import org.motewatch.protocol.seal.Secret;
import org.motewatch.protocol.time.Windows;
import org.motewatch.protocol.wire.RecordCodec;

/**
 * A node's real link, with made-up records of a temperature and a humidity that follow the day. It
 * has no sensor and no disk, so thousands fit into one process.
 */
public final class StandIn {
  /** As often as a node of the Intel lab sends news, with windows of eight minutes. */
  private static final int WINDOWS_A_REPORT = 7;

  private static final int SAMPLES_A_WINDOW = 8;
  private static final Limit FROST = new Limit(false, 2);

  private final int node;
  private final Links links;
  private final Medium medium;
  private final Windows windows;
  private final long bootTime;
  private final RandomGenerator random;
  private final RandomGenerator noise;
  private final Deque<Parcel> unacknowledged = new ArrayDeque<>();
  private final List<byte[]> frames = new ArrayList<>();
  private Station station;
  private long sequence;
  private long reportedUntil;
  private boolean joined;

  StandIn(ChildLink link, GatewayConfig config, long bootTime) {
    StationFile.Attachment radio = config.station().radios().get(0);
    SitePlan plan = config.plan();
    Secret noticeKey = radio.links().noticeKey();
    this.node = link.link();
    this.links =
        new Links(
            node, List.of(new ParentLink(node, link.key(), 0, noticeKey)), List.of(), noticeKey);
    this.medium = radio.radio();
    this.windows = plan.windows();
    this.bootTime = bootTime;
    this.random = new SplittableRandom(-node);
    this.noise = new SplittableRandom(node);
    this.station = new Station(links, medium, random, new Host());
    add(origin -> new NodeInfo(origin, name(), period(), plan.heartbeat(), 2));
    add(origin -> new ChannelInfo(origin, 0, "temperature", 2, 25));
    add(origin -> new ChannelInfo(origin, 1, "humidity", 1, 10));
    add(origin -> new ClockMark(origin, 0, bootTime));
  }

  public String name() {
    return Integer.toString(node);
  }

  /** How many records it has made. */
  public long records() {
    return sequence;
  }

  /** Whether it has shaken hands, and the gateway has acknowledged all its records. */
  public boolean isDone() {
    return joined && unacknowledged.isEmpty();
  }

  /** The nodes take turns, so that each window brings as many reports. */
  public boolean isDue(long window) {
    return reportedUntil == 0
        || ((window + node) % WINDOWS_A_REPORT == 0
            && bootTime + reportedUntil < windows.end(window));
  }

  /** Reports a new range for both channels. */
  public void report(long window) {
    report(window, List.of());
  }

  /** Likewise, with one temperature that no sensor can read. */
  public void reportImpossibleReading(long window) {
    report(
        window,
        List.of(
            new Item.Exact(
                0, windows.end(window) - period() - bootTime, 99_900, Mark.OUT_OF_RANGE)));
  }

  public void crossLimit(long time) {
    long tick = time - bootTime;
    LimitStatus frost =
        new LimitStatus(
            FROST, LimitStatus.Side.PAST, false, false, true, false, tick, tick, 100, 100);
    add(
        origin ->
            new ChannelStatus(
                origin,
                tick,
                0,
                "temperature",
                2,
                100,
                ChannelStatus.Source.READ,
                tick,
                100,
                true,
                0,
                1,
                List.of(frost)));
  }

  /** Shakes hands anew, as a node does after some misses. */
  public void rejoin() {
    joined = false;
    frames.clear();
    station = new Station(links, medium, random, new Host());
    unacknowledged.forEach(parcel -> station.enqueue(parcel, 0, 0));
  }

  long wakeAt() {
    return station.wakeAt();
  }

  void receive(byte[] frame, long now) {
    station.receive(frame, now);
  }

  /** The frames that are due. {@code now} is on any clock that starts at 0. */
  List<byte[]> send(long now) {
    station.send(now);
    List<byte[]> due = List.copyOf(frames);
    frames.clear();
    return due;
  }

  private void report(long window, List<Item> more) {
    long from = Math.max(reportedUntil, windows.start(window) - bootTime);
    long tick = windows.end(window) - bootTime;
    double perDay = 2 * Math.PI / (double) DAY;
    double phase = perDay * (double) (bootTime + from);
    double warmth = Math.sin(phase) + 0.03 * noise.nextGaussian();
    double slope = perDay * Math.cos(phase) * (double) (Item.Range.SLOPE_PERIODS * period());
    List<Item> items = new ArrayList<>();
    items.add(
        new Item.Range(
            0, from, 2000 + node % 7 * 30 + Math.round(200 * warmth), 60, Math.round(200 * slope)));
    items.add(
        new Item.Range(
            1, from, 500 + node % 5 * 10 - Math.round(60 * warmth), 24, Math.round(-60 * slope)));
    items.addAll(more);
    List<LastReading> latest =
        items.stream()
            .filter(Item.Range.class::isInstance)
            .map(Item.Range.class::cast)
            .map(
                range ->
                    new LastReading(
                        range.channel(),
                        tick - period(),
                        range.low()
                            + range.width() / 2
                            + Math.round(range.shift(tick - period(), period()))))
            .toList();
    add(origin -> new Report(origin, tick, tick, items, latest));
    reportedUntil = tick;
  }

  private void add(Function<Origin, NodeRecord> maker) {
    NodeRecord record = maker.apply(new Origin(node, Long.hashCode(bootTime), sequence));
    Parcel parcel = new Parcel(sequence++, RecordCodec.encode(record), record.urgent());
    unacknowledged.add(parcel);
    station.enqueue(parcel, 0, 0);
  }

  private long period() {
    return windows.length() / SAMPLES_A_WINDOW;
  }

  private final class Host implements LinkHost {
    @Override
    public void transmit(int link, byte[] frame) {
      frames.add(frame);
    }

    @Override
    public void delivered(List<Parcel> parcels) {
      parcels.forEach(unacknowledged::remove);
    }

    @Override
    public void timeLearned(long now, long gatewayTime) {
      joined = true;
    }
  }
}
