package org.motewatch.gateway.views;

import static org.motewatch.protocol.time.Micros.NEVER;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import org.motewatch.gateway.core.news.Kind;
import org.motewatch.gateway.core.news.Verdict;
import org.motewatch.profiles.model.ChannelProfile;

/** The site at one moment: each node and channel with the open incidents that concern it. */
public final class Overview {
  /**
   * A zone's mean of one channel.
   *
   * @param value NaN if no sensor is sound
   */
  public record Mean(String zone, ChannelProfile channel, double value, int sound, int sensors) {}

  private final SiteState site;
  private final List<NodeState> nodes;
  private final List<IncidentState> open;
  private final Map<String, List<IncidentState>> openByNode = new HashMap<>();

  public Overview(History history) {
    this(history, any -> true);
  }

  public Overview(History history, Predicate<IncidentState> counts) {
    this.site = history.site();
    this.nodes =
        history.nodes().stream()
            .map(
                node ->
                    site.outline().plan().isDevice(node.member().id())
                        ? node.withMeasuresFirst()
                        : node)
            .toList();
    this.open =
        history.incidents(IncidentQuery.OPEN).stream()
            .filter(counts)
            .sorted(IncidentState.URGENCY)
            .toList();
    for (IncidentState incident : open) {
      incident
          .finding()
          .nodes()
          .forEach(
              node -> openByNode.computeIfAbsent(node, any -> new ArrayList<>()).add(incident));
    }
  }

  public SiteState site() {
    return site;
  }

  public List<NodeState> nodes() {
    return nodes;
  }

  /** The most urgent first. */
  public List<IncidentState> open() {
    return open;
  }

  /** The most urgent first. A silence that several share is over for a node that is back. */
  public List<IncidentState> openAt(NodeState node) {
    boolean isBack =
        !node.channels().isEmpty() && node.channels().stream().allMatch(ChannelState::isKnown);
    return openByNode.getOrDefault(node.name(), List.of()).stream()
        .filter(
            one ->
                !(isBack
                    && one.finding().kind() == Kind.SILENT
                    && one.finding().nodes().size() > 1))
        .toList();
  }

  /** The incident that gives the channel its verdict. */
  public Optional<IncidentState> openAt(NodeState node, ChannelState channel) {
    return openAt(node).stream()
        .filter(one -> one.finding().channels().contains(channel.name()))
        .min(Comparator.comparingInt(one -> ChannelVerdicts.precedence(one.finding())));
  }

  /** One word: ok, waiting (never heard), silent, or the most urgent verdict. */
  public String stateOf(NodeState node) {
    return openAt(node).stream()
        .findFirst()
        .map(IncidentState::finding)
        .map(finding -> finding.kind() == Kind.SILENT ? "silent" : finding.verdict().toString())
        .orElse(node.traffic().heard() == NEVER ? "waiting" : "ok");
  }

  public boolean isAvailable(NodeState node) {
    return node.traffic().heard() != NEVER
        && (node.channels().stream().anyMatch(ChannelState::isKnown)
            || openAt(node).stream().noneMatch(one -> one.finding().kind() == Kind.SILENT));
  }

  /** A faulty sensor never counts, and a doubtful one only where there is no better. */
  public List<Mean> means() {
    Map<List<String>, List<Sensor>> byZoneAndChannel = new LinkedHashMap<>();
    for (NodeState node : nodes) {
      for (ChannelState channel :
          node.member().zone().isEmpty() ? List.<ChannelState>of() : node.channels()) {
        if (!channel.profile().isJudged()) {
          continue;
        }
        Set<Verdict> verdicts = EnumSet.noneOf(Verdict.class);
        openAt(node).stream()
            .map(IncidentState::finding)
            .filter(finding -> finding.channels().contains(channel.name()))
            .forEach(finding -> verdicts.add(finding.verdict()));
        byZoneAndChannel
            .computeIfAbsent(
                List.of(node.member().zone(), channel.name()), any -> new ArrayList<>())
            .add(new Sensor(channel, verdicts));
      }
    }
    return byZoneAndChannel.entrySet().stream()
        .map(group -> mean(group.getKey().get(0), group.getValue()))
        .toList();
  }

  private record Sensor(ChannelState channel, Set<Verdict> verdicts) {}

  private static Mean mean(String zone, List<Sensor> all) {
    List<Sensor> usable =
        all.stream()
            .filter(one -> one.channel().isKnown() && !one.verdicts().contains(Verdict.FAULT))
            .toList();
    List<Sensor> sure =
        usable.stream().filter(one -> !one.verdicts().contains(Verdict.DOUBTFUL)).toList();
    List<ChannelState> sound =
        (sure.isEmpty() ? usable : sure).stream().map(Sensor::channel).toList();
    ChannelProfile profile = all.get(0).channel().profile();
    if (sound.isEmpty()) {
      return new Mean(zone, profile, Double.NaN, 0, all.size());
    }
    // Measured from one of them, so that north is the mean of 359 and 1 degrees.
    ChannelState first = sound.get(0);
    double mean =
        first.value()
            + sound.stream()
                .mapToDouble(one -> profile.shortest(one.value() - first.value()))
                .average()
                .orElseThrow();
    return new Mean(
        zone,
        profile,
        first.rounded(profile.circular() ? first.onDial(mean) : mean),
        sound.size(),
        all.size());
  }
}
