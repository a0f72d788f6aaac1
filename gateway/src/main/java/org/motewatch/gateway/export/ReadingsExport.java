package org.motewatch.gateway.export;

import static org.motewatch.protocol.time.Micros.HOUR;

import de.siegmar.fastcsv.writer.CsvWriter;
import de.siegmar.fastcsv.writer.LineDelimiter;
import java.io.IOException;
import java.io.Writer;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.motewatch.gateway.core.news.News;
import org.motewatch.gateway.core.news.Verdict;
import org.motewatch.gateway.views.Bounds;
import org.motewatch.gateway.views.Cells;
import org.motewatch.gateway.views.ChannelState;
import org.motewatch.gateway.views.ChannelVerdicts;
import org.motewatch.gateway.views.History;
import org.motewatch.gateway.views.NodeState;
import org.motewatch.gateway.views.Ranges;
import org.motewatch.gateway.views.SiteState;
import org.motewatch.profiles.InputException;
import org.motewatch.profiles.model.ChannelProfile;
import org.motewatch.protocol.time.Micros;
import org.motewatch.protocol.time.Windows;

/**
 * A table of values with their verdicts: every exact reading, and the bounds of each range at even
 * times. Rows are in the order of node, channel and time.
 *
 * @param nodes none for all, like {@code channels}
 * @param every between the rows that come from a range
 * @param clean whether faults are left out
 */
public record ReadingsExport(
    List<String> nodes, List<String> channels, long from, long to, long every, boolean clean) {
  /** So much is sorted at once. */
  private static final int STEPS_A_CHUNK = 10_000;

  /** Time that is not judged yet is left out, as it has no verdicts. */
  public void write(History history, Writer out) throws IOException {
    SiteState site = history.site();
    Windows windows = site.outline().plan().windows();
    long last = Math.min(to, windows.start(windows.indexAt(site.now() - windows.grace())) - 1);
    List<NodeState> chosen =
        chosen(Stream.concat(history.nodes().stream(), history.removedNodes().stream()).toList());
    CsvWriter csv = CsvWriter.builder().lineDelimiter(LineDelimiter.LF).build(out);
    csv.writeRecord(
        "time", "node", "channel", "value", "low", "high", "source", "verdict", "kind", "incident");
    for (NodeState node : chosen) {
      for (ChannelState channel : node.channels()) {
        if (!channels.isEmpty() && !channels.contains(channel.name())) {
          continue;
        }
        for (long start = from; start <= last; ) {
          long end =
              Math.min(last, Math.max(start, site.first()) + STEPS_A_CHUNK * Math.min(every, HOUR));
          write(history, node.name(), channel.profile(), start, end, csv);
          start = end + 1;
        }
      }
    }
    csv.flush();
  }

  private List<NodeState> chosen(List<NodeState> all) {
    check("node", nodes, all.stream().map(NodeState::name).toList());
    List<NodeState> chosen =
        all.stream().filter(node -> nodes.isEmpty() || nodes.contains(node.name())).toList();
    check(
        "channel",
        channels,
        chosen.stream().flatMap(node -> node.channels().stream()).map(ChannelState::name).toList());
    return chosen;
  }

  private static void check(String sort, List<String> wanted, List<String> known) {
    for (String name : wanted) {
      if (!known.contains(name)) {
        throw new InputException(
            "there is no " + sort + " '" + name + "'; 'motewatch status' lists them");
      }
    }
  }

  private void write(
      History history, String node, ChannelProfile profile, long start, long end, CsvWriter csv) {
    NavigableMap<Long, News.Enclosure> byTime = new TreeMap<>();
    history.enclosures(
        node,
        profile.name(),
        start,
        end,
        range -> {
          if (Ranges.isExact(range)) {
            byTime.put(range.from(), range);
          } else if (range.status() != News.Status.GAP) {
            long first = Micros.floor(Math.max(start, range.from()) + every - 1, every);
            for (long time = first; time <= Math.min(end, range.to()); time += every) {
              byTime.putIfAbsent(time, range);
            }
          }
        });
    ChannelVerdicts verdicts = history.verdicts(node, profile.name(), start, end);
    for (Map.Entry<Long, News.Enclosure> entry : byTime.entrySet()) {
      News.Enclosure range = entry.getValue();
      boolean isExact = Ranges.isExact(range);
      Bounds bounds = Bounds.of(range, entry.getKey(), profile);
      // A range is past a limit if most of it is.
      ChannelVerdicts.Flag flag = verdicts.at(entry.getKey(), (bounds.low() + bounds.high()) / 2);
      if (!clean || flag == null || flag.incident().finding().verdict() != Verdict.FAULT) {
        csv.writeRecord(
            Cells.time(entry.getKey()),
            Cells.text(node),
            Cells.text(profile.name()),
            isExact ? Cells.number(bounds.low()) : "",
            Cells.number(bounds.low()),
            Cells.number(bounds.high()),
            isExact ? "exact" : range.status().toString(),
            flag == null ? "ok" : flag.incident().finding().verdict().toString(),
            flag == null ? "" : flag.incident().finding().kind().toString(),
            flag == null ? "" : Long.toString(flag.incident().id()));
      }
    }
  }
}
