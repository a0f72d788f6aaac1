package org.motewatch.gateway.views;

import static org.motewatch.protocol.time.Micros.NEVER;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import org.motewatch.gateway.core.news.News;
import org.motewatch.gateway.core.plan.Member;
import org.motewatch.profiles.model.ChannelProfile;
import org.motewatch.profiles.model.RadioProfile;

/** The history of a replay. It keeps only as many enclosures as a report has room for. */
public final class ReplayHistory implements History, Consumer<News> {
  private static final int MOST_ENCLOSURES = 100_000;
  private static final int LEAST_A_CHANNEL = 12;

  private final SiteState.Outline outline;
  private final long first;
  private final long last;
  private final List<ChannelProfile> channels;
  private final int mostEachChannel;
  private final MemoryHistory conclusions = new MemoryHistory();
  private final Map<String, Map<String, Curve>> curves = new HashMap<>();
  private final Map<List<String>, SensorState> readings = new HashMap<>();
  private final Map<String, Traffic> traffic = new HashMap<>();
  private final Map<String, NodeState.Counts> counts = new HashMap<>();
  private final Map<String, List<String>> neighbours = new HashMap<>();
  private final List<Map.Entry<String, String>> facts = new ArrayList<>();
  private long enclosures;

  /** For readings from {@code first} to {@code last}, of these channels. */
  public ReplayHistory(
      SiteState.Outline outline, long first, long last, List<ChannelProfile> channels) {
    this.outline = outline;
    this.first = first;
    this.last = last;
    this.channels = channels;
    this.mostEachChannel =
        Math.max(
            LEAST_A_CHANNEL, MOST_ENCLOSURES / channels.size() / outline.plan().members().size());
  }

  @Override
  public void accept(News news) {
    if (news instanceof News.Enclosure range) {
      Curve curve =
          curves
              .computeIfAbsent(range.node(), any -> new HashMap<>())
              .computeIfAbsent(range.channel(), any -> new Curve(first, last, mostEachChannel));
      // While there is room, a busy channel may have more than its share.
      if (++enclosures <= MOST_ENCLOSURES / 2) {
        curve.keep(range);
      } else {
        curve.accept(range);
      }
    } else if (news instanceof News.Reading reading) {
      readings.merge(
          List.of(reading.node(), reading.channel()), SensorState.of(reading), SensorState::with);
    } else if (news instanceof News.SensorLost loss) {
      readings.merge(List.of(loss.node(), loss.channel()), SensorState.of(loss), SensorState::with);
    } else if (news instanceof News.Arrival arrival) {
      traffic.put(arrival.node(), trafficOf(arrival.node()).after(arrival));
    } else if (news instanceof News.Wellbeing wellbeing) {
      counts.put(wellbeing.node(), NodeState.Counts.of(wellbeing.health()));
    } else {
      conclusions.accept(news);
    }
  }

  public void sent(String node, int frameBytes, RadioProfile radio) {
    traffic.put(node, trafficOf(node).afterSending(frameBytes, radio));
  }

  public void compared(String node, List<String> others) {
    neighbours.put(node, others);
  }

  public void addFacts(List<Map.Entry<String, String>> more) {
    facts.addAll(more);
  }

  /** By their start. */
  public List<News.Incident> incidents() {
    return conclusions.incidents();
  }

  @Override
  public List<IncidentState> incidents(IncidentQuery query) {
    List<News.Incident> all = new ArrayList<>(incidents());
    Collections.reverse(all);
    return all.stream()
        .filter(one -> query.matches(one.finding()))
        .skip(query.offset())
        .limit(query.limit())
        .map(IncidentState::of)
        .toList();
  }

  @Override
  public SiteState site() {
    return new SiteState(
        outline, SiteState.Mode.REPLAY, first, last, facts, Map.of(), Map.of(), Map.of());
  }

  @Override
  public List<NodeState> nodes() {
    return outline.plan().members().stream().map(this::node).toList();
  }

  @Override
  public Optional<IncidentState> incident(long id) {
    return incidents().stream().filter(one -> one.id() == id).findFirst().map(IncidentState::of);
  }

  @Override
  public ChannelVerdicts verdicts(String node, String channel, long from, long to) {
    return conclusions.verdicts(node, channel);
  }

  @Override
  public void enclosures(
      String node, String channel, long from, long to, Consumer<News.Enclosure> visitor) {
    Curve curve = curvesOf(node).get(channel);
    if (curve != null) {
      curve.enclosures().stream()
          .filter(one -> one.from() <= to && one.to() >= from)
          .forEach(visitor);
    }
  }

  /** Whether a plot shows less than the run's ranges. */
  public boolean isThinned() {
    return curves.values().stream()
        .flatMap(ofNode -> ofNode.values().stream())
        .anyMatch(Curve::isThinned);
  }

  /** A replay has no present, and its nodes go on reporting for a while after the file's end. */
  private NodeState node(Member member) {
    Traffic sent = trafficOf(member.name());
    boolean isHeard = sent.heard() != NEVER;
    List<ChannelState> known = new ArrayList<>();
    for (ChannelProfile channel : channels) {
      SensorState reading =
          readings.getOrDefault(List.of(member.name(), channel.name()), SensorState.NONE);
      if (reading.exists() || curvesOf(member.name()).containsKey(channel.name())) {
        known.add(ChannelState.past(channel, reading));
      }
    }
    return new NodeState(
        member,
        isHeard ? NodeState.Presence.HEARD : NodeState.Presence.NEVER_HEARD,
        isHeard ? sent.heardAt(Math.min(sent.heard(), last)) : sent,
        neighbours.getOrDefault(member.name(), List.of()),
        Optional.ofNullable(counts.get(member.name())),
        known);
  }

  private Map<String, Curve> curvesOf(String node) {
    return curves.getOrDefault(node, Map.of());
  }

  private Traffic trafficOf(String node) {
    return traffic.getOrDefault(node, Traffic.NONE);
  }
}
