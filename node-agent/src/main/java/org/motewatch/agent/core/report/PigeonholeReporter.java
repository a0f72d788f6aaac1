package org.motewatch.agent.core.report;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.motewatch.agent.core.relay.NodeClock;
import org.motewatch.agent.core.relay.Outbox;
import org.motewatch.agent.core.screen.ChannelSetup;
import org.motewatch.agent.core.screen.Screen;
import org.motewatch.protocol.cluster.PigeonholeWindow;
import org.motewatch.protocol.link.Parcel;
import org.motewatch.protocol.record.NodeRecord;
import org.motewatch.protocol.record.Report;
import org.motewatch.protocol.record.WindowClusters;
import org.motewatch.protocol.record.WindowClusters.Box;
import org.motewatch.protocol.record.WindowClusters.Candidate;
import org.motewatch.protocol.wire.PermissionCodec;
import org.motewatch.protocol.wire.WireFormatException;

/** The published scheme: every window is clustered, merged with the children's, and sent. */
public final class PigeonholeReporter implements Reporter {
  /** Readings wait for the gateway's time, since only that says which window they belong to. */
  private static final int MOST_WAITING = 20_000;

  private record Sample(long tick, long channels, List<Long> values) {}

  private final int node;
  private final List<Screen> screens;
  private final int theta;
  private final NodeClock clock;
  private final Outbox outbox;
  private final Consumer<byte[]> broadcast;
  private final Deque<Sample> samples = new ArrayDeque<>();
  private final NavigableMap<Long, PigeonholeWindow> open = new TreeMap<>();
  private final Map<Long, List<Parcel>> absorbed = new HashMap<>();

  /** The whole network's, of the window before; null until one has come. */
  private double @Nullable [] permission;

  private long closed;

  public PigeonholeReporter(
      int node,
      List<ChannelSetup> channels,
      int theta,
      NodeClock clock,
      Outbox outbox,
      Consumer<byte[]> broadcast) {
    this.node = node;
    this.screens = channels.stream().map(channel -> new Screen(channel.profile())).toList();
    this.theta = theta;
    this.clock = clock;
    this.outbox = outbox;
    this.broadcast = broadcast;
  }

  @Override
  public void sample(long tick, double[] values) {
    long channels = 0;
    List<Long> counts = new ArrayList<>();
    for (int c = 0; c < screens.size(); c++) {
      if (screens.get(c).isReading(values[c])) {
        channels |= 1L << c;
        counts.add(screens.get(c).counts(values[c]));
      }
    }
    if (channels != 0) {
      samples.add(new Sample(tick, channels, counts));
    }
    if (samples.size() > MOST_WAITING && clock.timeAt(tick).isEmpty()) {
      long dropped = samples.remove().tick();
      outbox.noteGap(dropped, dropped + 1);
    }
  }

  @Override
  public void close(long tick, boolean last) {
    closed = tick;
    if (samples.isEmpty() || clock.timeAt(tick).isEmpty()) {
      return;
    }
    boolean room = outbox.makeRoom(samples.element().tick(), tick);
    for (Sample sample : room ? samples : List.<Sample>of()) {
      long time = clock.timeAt(sample.tick()).orElseThrow();
      long index = clock.windows().indexAt(time);
      window(index)
          .add(
              new Candidate(
                  node, time - clock.windows().start(index), sample.channels(), sample.values()));
    }
    samples.clear();
  }

  @Override
  public boolean takeOver(NodeRecord record, Parcel parcel) {
    if (!(record instanceof WindowClusters clusters)) {
      return false;
    }
    window(clusters.window()).add(clusters);
    absorbed.computeIfAbsent(clusters.window(), index -> new ArrayList<>()).add(parcel);
    return true;
  }

  @Override
  public boolean send(long tick, Occasion occasion) {
    if (open.isEmpty()) {
      boolean beats = occasion == Occasion.HEARTBEAT && outbox.makeRoom(closed, closed);
      if (beats) {
        outbox.add(origin -> new Report(origin, closed, closed, List.of()));
      }
      return beats;
    }
    open.forEach(this::sendWindow);
    open.clear();
    absorbed.clear();
    return true;
  }

  @Override
  public boolean canFinish() {
    return samples.isEmpty() && !outbox.owesGap();
  }

  @Override
  public void notice(byte[] notice) throws WireFormatException {
    permission =
        PermissionCodec.apply(notice, permission == null ? new double[screens.size()] : permission);
    broadcast.accept(notice);
  }

  private void sendWindow(long index, PigeonholeWindow window) {
    List<Box> ranges = new ArrayList<>();
    List<Candidate> candidates = new ArrayList<>();
    window.merge(
        permission == null ? window.permissionRange() : permission, ranges::add, candidates::add);
    outbox.replace(
        absorbed.getOrDefault(index, List.of()),
        origin -> new WindowClusters(origin, index, window.readings(), ranges, candidates));
  }

  private PigeonholeWindow window(long index) {
    return open.computeIfAbsent(index, any -> new PigeonholeWindow(screens.size(), theta));
  }
}
