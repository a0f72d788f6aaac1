package org.motewatch.gateway.views;

import static org.motewatch.protocol.time.Micros.NEVER;

import java.math.BigDecimal;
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
import org.motewatch.gateway.views.NodeState.Presence;
import org.motewatch.profiles.model.ChannelProfile;

/** The site at one moment: each node and channel with the open incidents that concern it. */
public final class Overview {
  /**
   * A zone's mean of the current readings of one channel.
   *
   * @param value NaN if no sensor is sound
   * @param oldest the time of the oldest reading in it; NEVER if there is none
   */
  public record Mean(
      String zone, ChannelProfile channel, double value, long oldest, int sound, int sensors) {}

  /** In place of a verdict, where nothing is known of the present. */
  public static final String STALE = "stale";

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
        !node.channels().isEmpty() && node.channels().stream().noneMatch(ChannelState::isStale);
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

  /** One word: the verdict of its incident, or else stale or ok. */
  public String verdictOf(NodeState node, ChannelState channel) {
    return openAt(node, channel)
        .map(one -> one.finding().verdict().toString())
        .orElse(channel.isStale() ? STALE : "ok");
  }

  /** One word: the most urgent verdict, or else silent, waiting, stale, removed or ok. */
  public String stateOf(NodeState node) {
    return openAt(node).stream()
        .findFirst()
        .map(IncidentState::finding)
        .map(finding -> finding.kind() == Kind.SILENT ? "silent" : finding.verdict().toString())
        .orElseGet(() -> stateWithNoIncident(node));
  }

  /** Whether it is taken to be alive. A restart of the gateway does not change that. */
  public boolean isAvailable(NodeState node) {
    return (node.presence() == Presence.HEARD || node.presence() == Presence.AWAITED)
        && (!node.channels().stream().allMatch(ChannelState::isStale)
            || openAt(node).stream().noneMatch(one -> one.finding().kind() == Kind.SILENT));
  }

  /** Whether it is available, and has been heard since the gateway started. */
  public boolean isReporting(NodeState node) {
    return node.presence() == Presence.HEARD && isAvailable(node);
  }

  private String stateWithNoIncident(NodeState node) {
    return switch (node.presence()) {
      case HEARD -> lacksReadings(node) ? STALE : "ok";
      case AWAITED, NEVER_HEARD -> "waiting";
      case OVERDUE -> "silent";
      case REMOVED -> "removed";
    };
  }

  /** One stale channel is not enough, since it may be of a sensor that the owner took away. */
  private boolean lacksReadings(NodeState node) {
    List<ChannelState> channels = node.channels();
    return site.mode() != SiteState.Mode.REPLAY
        && !channels.isEmpty()
        && (channels.stream().anyMatch(channel -> channel.last().isLost())
            || channels.stream().allMatch(ChannelState::isStale));
  }

  /** A faulty or stale sensor never counts, and a doubtful one only where there is no better. */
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
            .filter(one -> one.channel().isCurrent() && !one.verdicts().contains(Verdict.FAULT))
            .toList();
    List<Sensor> sure =
        usable.stream().filter(one -> !one.verdicts().contains(Verdict.DOUBTFUL)).toList();
    List<ChannelState> sound =
        (sure.isEmpty() ? usable : sure).stream().map(Sensor::channel).toList();
    ChannelProfile profile = all.get(0).channel().profile();
    if (sound.isEmpty()) {
      return new Mean(zone, profile, Double.NaN, NEVER, 0, all.size());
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
        Bounds.rounded(
            profile.circular() ? onDial(mean, profile) : mean,
            Math.min(profile.decimals(), decimalsOf(sound) + 1)),
        sound.stream().mapToLong(one -> one.last().time()).min().orElseThrow(),
        sound.size(),
        all.size());
  }

  private static int decimalsOf(List<ChannelState> channels) {
    return channels.stream()
        .mapToInt(one -> BigDecimal.valueOf(one.value()).scale())
        .reduce(0, Math::max);
  }

  /** The same direction, within the sensor's scale. */
  private static double onDial(double value, ChannelProfile profile) {
    double turn = profile.max() - profile.min();
    return value - turn * Math.floor((value - profile.min()) / turn);
  }
}
