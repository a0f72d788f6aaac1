package org.motewatch.gateway.documents;

import static org.motewatch.gateway.views.Json.object;
import static org.motewatch.protocol.time.Micros.SECOND;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.motewatch.gateway.core.plan.Member;
import org.motewatch.gateway.views.ChannelState;
import org.motewatch.gateway.views.IncidentState;
import org.motewatch.gateway.views.Json;
import org.motewatch.gateway.views.NodeState;
import org.motewatch.gateway.views.Overview;
import org.motewatch.gateway.views.SensorState;
import org.motewatch.gateway.views.SiteState;
import org.motewatch.gateway.views.Traffic;

/** The site and its nodes as JSON. docs/api.md explains each key. */
public final class SiteDocuments {
  public static final int FORMAT = 1;

  private final Overview overview;
  private final Map<Integer, String> names = new HashMap<>();

  public SiteDocuments(Overview overview) {
    this.overview = overview;
    overview.nodes().forEach(node -> names.put(node.member().id(), node.name()));
  }

  public Map<String, @Nullable Object> site() {
    SiteState site = overview.site();
    SiteState.Outline outline = site.outline();
    return object(
        "format", FORMAT,
        "name", outline.name(),
        "mode", site.mode().toString(),
        "first", Json.time(site.first()),
        "now", Json.time(site.now()),
        "window_seconds", seconds(outline.plan().windows().length()),
        "gateway", object("x", outline.gatewayX(), "y", outline.gatewayY()),
        "facts",
            site.facts().stream().map(fact -> List.of(fact.getKey(), fact.getValue())).toList(),
        "troubles", site.troubles(),
        "waiting_alerts", site.waiting(),
        "open", overview.open().stream().map(IncidentDocuments::brief).toList(),
        "zones", overview.means().stream().map(SiteDocuments::mean).toList(),
        "nodes", overview.nodes().stream().map(this::brief).toList());
  }

  public Map<String, @Nullable Object> node(NodeState node) {
    Traffic traffic = node.traffic();
    Map<String, @Nullable Object> document = brief(node);
    document.putAll(
        object(
            "neighbours",
            node.neighbours(),
            "link",
            object(
                "quality",
                IncidentDocuments.hundredths(traffic.inTime()),
                "reports",
                traffic.reports(),
                "bytes",
                traffic.bytes(),
                "airtime_seconds",
                seconds(traffic.airtime())),
            "counts",
            node.counts()
                .map(
                    counts ->
                        object(
                            "restarts",
                            counts.restarts(),
                            "dropped_windows",
                            counts.droppedWindows(),
                            "sensor_errors",
                            counts.sensorErrors(),
                            "refused_frames",
                            counts.refusedFrames()))
                .orElse(null)));
    return document;
  }

  public Map<String, @Nullable Object> channel(NodeState node, ChannelState channel) {
    Optional<IncidentState> incident = overview.openAt(node, channel);
    SensorState last = channel.last();
    return object(
        "name", channel.name(),
        "unit", channel.profile().unit(),
        "value", channel.value(),
        "last",
            last.exists() ? object("value", last.value(), "time", Json.time(last.time())) : null,
        "low", channel.range().low(),
        "high", channel.range().high(),
        "stale", channel.isStale(),
        "lost", last.isLost(),
        "verdict", overview.verdictOf(node, channel),
        "kind", incident.map(one -> one.finding().kind().toString()).orElse(""),
        "incident", incident.map(IncidentState::id).orElse(null));
  }

  public static Map<String, @Nullable Object> mean(Overview.Mean mean) {
    return object(
        "zone", mean.zone(),
        "channel", mean.channel().name(),
        "unit", mean.channel().unit(),
        "value", mean.value(),
        "sound", mean.sound(),
        "sensors", mean.sensors(),
        "oldest", Json.time(mean.oldest()));
  }

  private Map<String, @Nullable Object> brief(NodeState node) {
    Member member = node.member();
    return object(
        "name", member.name(),
        "state", overview.stateOf(node),
        "reporting", overview.isReporting(node),
        "zone", member.zone(),
        "x", member.x(),
        "y", member.y(),
        "parent", names.get(member.parent()),
        "heard", Json.time(node.lastHeard()),
        "channels", node.channels().stream().map(channel -> channel(node, channel)).toList());
  }

  private static double seconds(long duration) {
    return (double) duration / (double) SECOND;
  }
}
