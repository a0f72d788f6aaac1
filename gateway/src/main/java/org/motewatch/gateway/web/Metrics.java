package org.motewatch.gateway.web;

import static org.motewatch.protocol.time.Micros.NEVER;
import static org.motewatch.protocol.time.Micros.SECOND;

import io.prometheus.metrics.expositionformats.PrometheusTextFormatWriter;
import io.prometheus.metrics.model.snapshots.CounterSnapshot;
import io.prometheus.metrics.model.snapshots.GaugeSnapshot;
import io.prometheus.metrics.model.snapshots.Labels;
import io.prometheus.metrics.model.snapshots.MetricSnapshot;
import io.prometheus.metrics.model.snapshots.MetricSnapshots;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;
import org.motewatch.gateway.core.news.Verdict;
import org.motewatch.gateway.views.ChannelState;
import org.motewatch.gateway.views.NodeState;
import org.motewatch.gateway.views.Overview;
import org.motewatch.gateway.views.SiteState;

/** The site for Prometheus. What is not known has no sample. */
final class Metrics {
  static final String CONTENT_TYPE = PrometheusTextFormatWriter.CONTENT_TYPE;

  private final Overview overview;
  private final List<MetricSnapshot> families = new ArrayList<>();

  private Metrics(Overview overview) {
    this.overview = overview;
  }

  static byte[] of(Overview overview, boolean healthy, long databaseBytes) {
    Metrics metrics = new Metrics(overview);
    metrics.gauge(
        "healthy",
        "Whether the gateway hears, judges and stores.",
        Map.of(Labels.EMPTY, healthy ? 1 : 0));
    metrics.gauge(
        "database_bytes", "The size of the database.", Map.of(Labels.EMPTY, databaseBytes));
    metrics.addSite();
    metrics.addNodes();
    metrics.addChannels();
    ByteArrayOutputStream text = new ByteArrayOutputStream();
    try {
      PrometheusTextFormatWriter.create().write(text, new MetricSnapshots(metrics.families));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return text.toByteArray();
  }

  private void addSite() {
    Map<Labels, Long> open = new HashMap<>();
    for (Verdict verdict : Verdict.values()) {
      open.put(
          Labels.of("verdict", verdict.toString()),
          overview.open().stream().filter(one -> one.finding().verdict() == verdict).count());
    }
    SiteState site = overview.site();
    gauge("open_incidents", "Incidents that have not ended.", open);
    gauge(
        "troubles",
        "Radios and outlets that do not work at present.",
        Map.of(Labels.EMPTY, site.troubles().size()));
    gauge(
        "waiting_alerts",
        "Alerts that an outlet has not taken yet.",
        labelled("outlet", site.waiting()));
    counter(
        "refused_frames",
        "Frames that point to a wrong key or an intruder.",
        labelled("reason", site.refusals()));
    gauge(
        "zone_mean",
        "The mean of a zone's sound sensors.",
        overview.means().stream()
            .collect(
                Collectors.toMap(
                    mean -> Labels.of("zone", mean.zone(), "channel", mean.channel().name()),
                    Overview.Mean::value)));
  }

  private void addNodes() {
    gauge(
        "node_up",
        "Whether the node has been heard, and is not silent.",
        byNode(node -> overview.isAvailable(node) ? 1 : 0));
    gauge(
        "node_heard_timestamp_seconds",
        "When the node's last reading was taken, or with none when its last record came.",
        byNode(node -> seconds(node.lastHeard())));
    gauge(
        "node_link_quality_ratio",
        "The share of its recent reports that came in time.",
        byNode(node -> node.traffic().inTime()));
    counter(
        "node_reports",
        "Reports received from the node.",
        byNode(node -> (double) node.traffic().reports()));
    counter(
        "node_airtime_seconds",
        "How long the node has transmitted.",
        byNode(node -> seconds(node.traffic().airtime())));
    counter(
        "node_restarts",
        "Restarts that the node has counted.",
        byNode(node -> node.counts().map(NodeState.Counts::restarts).orElse(0L).doubleValue()));
  }

  private void addChannels() {
    Map<Labels, Double> values = new HashMap<>();
    Map<Labels, Double> times = new HashMap<>();
    Map<Labels, Integer> verdicts = new HashMap<>();
    for (NodeState node : overview.nodes()) {
      for (ChannelState channel : node.channels()) {
        Labels labels = Labels.of("node", node.name(), "channel", channel.name());
        values.put(labels.add("unit", channel.profile().unit()), channel.value());
        times.put(labels, seconds(channel.last().time()));
        verdicts.put(labels.add("verdict", overview.verdictOf(node, channel)), 1);
      }
    }
    gauge("channel_value", "The last reading, unless it is stale.", values);
    gauge("channel_read_timestamp_seconds", "When the last reading was taken.", times);
    gauge("channel_verdict", "1 for the channel's present verdict.", verdicts);
  }

  private void gauge(String name, String help, Map<Labels, ? extends Number> samples) {
    GaugeSnapshot.Builder family = GaugeSnapshot.builder().name("motewatch_" + name).help(help);
    samples.forEach(
        (labels, value) -> {
          if (!Double.isNaN(value.doubleValue())) {
            family.dataPoint(
                GaugeSnapshot.GaugeDataPointSnapshot.builder()
                    .labels(labels)
                    .value(value.doubleValue())
                    .build());
          }
        });
    families.add(family.build());
  }

  private void counter(String name, String help, Map<Labels, ? extends Number> samples) {
    CounterSnapshot.Builder family = CounterSnapshot.builder().name("motewatch_" + name).help(help);
    samples.forEach(
        (labels, value) ->
            family.dataPoint(
                CounterSnapshot.CounterDataPointSnapshot.builder()
                    .labels(labels)
                    .value(value.doubleValue())
                    .build()));
    families.add(family.build());
  }

  private Map<Labels, Double> byNode(ToDoubleFunction<NodeState> measure) {
    return overview.nodes().stream()
        .collect(Collectors.toMap(node -> Labels.of("node", node.name()), measure::applyAsDouble));
  }

  private static Map<Labels, Long> labelled(String label, Map<String, Long> counts) {
    return counts.entrySet().stream()
        .collect(Collectors.toMap(count -> Labels.of(label, count.getKey()), Map.Entry::getValue));
  }

  private static double seconds(long time) {
    return time == NEVER ? Double.NaN : (double) time / (double) SECOND;
  }
}
