package org.motewatch.gateway.export;

import static org.motewatch.protocol.time.Micros.NEVER;

import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.motewatch.gateway.core.news.Finding;
import org.motewatch.gateway.views.Bounds;
import org.motewatch.gateway.views.Cells;
import org.motewatch.gateway.views.ChannelState;
import org.motewatch.gateway.views.Headline;
import org.motewatch.gateway.views.IncidentState;
import org.motewatch.gateway.views.NodeState;
import org.motewatch.gateway.views.Overview;
import org.motewatch.gateway.views.SensorState;
import org.motewatch.gateway.views.SiteState;
import org.motewatch.gateway.views.Tally;
import org.motewatch.gateway.views.Traffic;
import org.motewatch.profiles.Durations;
import org.motewatch.profiles.Lines;
import org.motewatch.protocol.time.Micros;

/** The site and its incidents for a terminal. Times are in this machine's zone. */
public final class PlainText {
  private static final DateTimeFormatter TIME =
      DateTimeFormatter.ofPattern("yyyy-MM-dd HH:mm:ss z", Locale.ROOT)
          .withZone(ZoneId.systemDefault());

  private PlainText() {}

  public static String status(Overview overview, String dashboard) {
    SiteState site = overview.site();
    List<List<String>> head = new ArrayList<>();
    if (site.mode() == SiteState.Mode.RUNNING) {
      head.add(List.of("Gateway", "running, with the dashboard at " + dashboard));
    } else {
      head.add(List.of("Gateway", "NOT RUNNING; this is as of " + time(site.now())));
    }
    site.troubles()
        .forEach((subject, problem) -> head.add(List.of("Trouble", subject + ": " + problem)));
    site.waiting()
        .forEach(
            (outlet, count) ->
                head.add(List.of("Waiting", Tally.count(count, "alert") + " for " + outlet)));
    // "Nothing unusual" would deny the troubles above it.
    if (!overview.open().isEmpty() || site.troubles().isEmpty()) {
      head.add(
          List.of(
              "Open", Tally.of(overview.open().stream().map(IncidentState::incident).toList())));
    }
    List<List<String>> nodes =
        new ArrayList<>(List.of(List.of("NODE", "STATE", "HEARD", "LINK", "READINGS")));
    for (NodeState node : overview.nodes()) {
      Traffic traffic = node.traffic();
      nodes.add(
          List.of(
              node.name(),
              state(overview, node),
              node.lastHeard() == NEVER ? "never" : age(node.lastHeard(), site),
              traffic.reports() == 0 ? "-" : Math.round(100 * traffic.inTime()) + " %",
              node.channels().stream()
                  .map(one -> reading(one, site))
                  .collect(Collectors.joining(", "))));
    }
    return Stream.of(
            Lines.table(head, 2),
            overview.open().stream().map(PlainText::incident).collect(Collectors.joining("\n")),
            Lines.table(nodes, nodes.get(0).size()))
        .filter(part -> !part.isEmpty())
        .collect(Collectors.joining("\n\n"));
  }

  /** The latest comes first in the list, and last on the screen. */
  public static String incidents(List<IncidentState> incidents) {
    List<String> lines = new ArrayList<>(incidents.stream().map(PlainText::incident).toList());
    Collections.reverse(lines);
    return lines.isEmpty() ? "There are no such incidents." : String.join("\n", lines);
  }

  private static String incident(IncidentState one) {
    Finding finding = one.finding();
    return Lines.printable(
            "#"
                + one.id()
                + " "
                + finding.verdict()
                + ": "
                + Headline.of(finding)
                + ", "
                + time(finding.start())
                + (one.isOpen()
                    ? ", open"
                    : ", for " + Durations.readable(finding.end() - finding.start()))
                + (one.acknowledged() == NEVER ? "" : ", acknowledged"))
        + "\n    "
        + Lines.printable(finding.reason());
  }

  /** An incident's verdict alone would not tell that its node has died. */
  private static String state(Overview overview, NodeState node) {
    String state = overview.stateOf(node);
    return overview.isReporting(node) || state.equals("silent") || state.equals("waiting")
        ? state
        : state + ", not reporting";
  }

  private static String reading(ChannelState channel, SiteState site) {
    SensorState last = channel.last();
    Bounds range = channel.range();
    String value = withUnit(last.value(), channel);
    String text;
    if (channel.isCurrent()) {
      text = value + " (" + age(last.time(), site) + ")";
    } else if (range.isKnown()) {
      text = "between " + Cells.number(range.low()) + " and " + withUnit(range.high(), channel);
    } else {
      text =
          (last.isLost() ? "lost" : "unknown")
              + (last.exists() ? " (was " + value + " " + age(last.time(), site) + ")" : "");
    }
    return channel.name() + " " + text;
  }

  private static String withUnit(double value, ChannelState channel) {
    return (Cells.number(value) + " " + channel.profile().unit()).strip();
  }

  private static String age(long time, SiteState site) {
    return Durations.readable(Math.max(0, site.now() - time)) + " ago";
  }

  private static String time(long time) {
    return TIME.format(Micros.toInstant(time));
  }
}
