package org.motewatch.gateway.core.judge;

import static org.motewatch.protocol.time.Micros.NEVER;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Set;
import java.util.TreeMap;
import org.motewatch.gateway.core.alarm.FirstVersionAlarms;
import org.motewatch.gateway.core.incident.Casebook;
import org.motewatch.gateway.core.incident.Conclusions;
import org.motewatch.gateway.core.news.Finding;
import org.motewatch.gateway.core.news.Kind;
import org.motewatch.gateway.core.news.Span;
import org.motewatch.gateway.core.news.Verdict;
import org.motewatch.gateway.core.plan.Member;
import org.motewatch.gateway.core.plan.SitePlan;
import org.motewatch.gateway.core.receive.Delivery;
import org.motewatch.gateway.core.receive.Description;
import org.motewatch.gateway.core.snapshot.StateIo;
import org.motewatch.protocol.cluster.PigeonholeWindow;
import org.motewatch.protocol.record.NodeInfo;
import org.motewatch.protocol.record.NodeRecord;
import org.motewatch.protocol.record.WindowClusters;
import org.motewatch.protocol.record.WindowClusters.Candidate;
import org.motewatch.protocol.wire.PermissionCodec;

/** The published scheme: what is still an OCC after the last merge is an outlier. */
final class PigeonholeJudge implements Judge {
  private static final double CONFIDENCE = 0.5;

  private final SitePlan plan;
  private final Casebook cases;

  private final Map<Integer, String> names = new HashMap<>();
  private final NavigableMap<Integer, Description> descriptions = new TreeMap<>();

  /** The nodes that had outliers in the last window, with the time of their last one. */
  private final NavigableMap<Integer, Run> runs = new TreeMap<>();

  private record Run(int node, String key, long last) {}

  /** The window before's, which the nodes have used for this one. */
  private final List<Double> permission = new ArrayList<>();

  PigeonholeJudge(SitePlan plan, Casebook cases) {
    this.plan = plan;
    this.cases = cases;

    for (Member member : plan.members()) {
      names.put(member.id(), member.name());
      descriptions.put(member.id(), new Description());
    }
  }

  @Override
  public void judge(long window, List<Delivery> deliveries, Conclusions conclusions) {
    long start = plan.windows().start(window);
    PigeonholeWindow clusters = new PigeonholeWindow(NodeRecord.MAX_CHANNELS, plan.theta());
    Description channels = null;
    for (Delivery delivery : deliveries) {
      NodeRecord record = delivery.record();
      if (record instanceof NodeInfo) {
        descriptions.replace(record.origin().node(), new Description());
      }
      Description description =
          descriptions.getOrDefault(record.origin().node(), new Description());
      description.add(record);
      if (record instanceof WindowClusters more && description.isComplete()) {
        clusters.add(more);
        channels =
            channels == null || description.node().channels() > channels.node().channels()
                ? description
                : channels;
      }
    }
    if (channels != null) {
      findOutliers(clusters, channels, start, conclusions);
    }
    runs.values().stream().filter(run -> run.last() < start).toList().forEach(this::end);
  }

  @Override
  public Set<String> nodeNames() {
    return Set.copyOf(names.values());
  }

  @Override
  public void transfer(StateIo io) {
    List<Integer> known = new ArrayList<>(descriptions.keySet());
    io.each(known, () -> 0, io::i32);
    known.forEach(
        node -> descriptions.computeIfAbsent(node, any -> new Description()).transfer(io));
    io.values(
        runs,
        Run::node,
        () -> new Run(0, "", 0),
        run -> new Run(io.i32(run.node()), io.text(run.key()), io.i64(run.last())));
    io.each(permission, () -> 0.0, io::f64);
    FirstVersionAlarms.skipSaved(io);
  }

  private void findOutliers(
      PigeonholeWindow clusters, Description channels, long start, Conclusions conclusions) {
    double[] next = clusters.permissionRange();
    double[] used =
        permission.isEmpty()
            ? next
            : permission.stream().mapToDouble(Double::doubleValue).toArray();
    List<Candidate> outliers = new ArrayList<>();
    clusters.merge(used, range -> {}, outliers::add);
    outliers.sort(Comparator.comparingLong(Candidate::offset).thenComparingInt(Candidate::node));
    outliers.forEach(outlier -> flag(outlier, channels, start + outlier.offset()));
    permission.clear();
    Arrays.stream(next).forEach(permission::add);
    conclusions
        .notices()
        .addAll(PermissionCodec.encode(Arrays.copyOf(next, channels.node().channels())));
  }

  private void flag(Candidate outlier, Description channels, long time) {
    String name = names.getOrDefault(outlier.node(), "#" + outlier.node());
    List<String> read =
        WindowClusters.channelsIn(outlier.channels())
            .mapToObj(c -> channels.channel(c).name())
            .toList();
    Run run = runs.get(outlier.node());
    String key = run == null ? "outlier/" + time + "/" + outlier.node() : run.key();
    if (run == null) {
      String reason =
          "These readings stayed in clusters of at most "
              + plan.theta()
              + " after the whole network was merged.";
      cases.hold(
          key,
          new Finding(
              Verdict.OUTLIER, Kind.NONE, List.of(name), read, time, NEVER, CONFIDENCE, reason));
    }
    read.forEach(channel -> cases.cover(key, Span.of(name, channel, time, time)));
    runs.put(outlier.node(), new Run(outlier.node(), key, time));
  }

  private void end(Run run) {
    cases.release(run.key(), run.last());
    runs.remove(run.node());
  }
}
