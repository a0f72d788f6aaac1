package org.motewatch.testbed.replay;

import static org.motewatch.protocol.time.Micros.SECOND;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.DoubleSummaryStatistics;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.motewatch.gateway.core.news.News;
import org.motewatch.gateway.core.news.News.Enclosure;
import org.motewatch.gateway.views.Cells;
import org.motewatch.site.table.Readings;

/** Holds readings, in the order of time, against the ranges that the gateway knows. */
public final class Enclosures {
  private static final String MERGED = "*";

  /** The ranges that are still to begin, latest first, and those that have begun. */
  private record Queue(List<Enclosure> later, List<Enclosure> begun) {
    List<Enclosure> at(long time) {
      while (!later.isEmpty() && later.get(later.size() - 1).from() <= time) {
        begun.add(later.remove(later.size() - 1));
      }
      begun.removeIf(range -> range.to() < time);
      return begun;
    }
  }

  private final Map<List<String>, Queue> bySeries = new HashMap<>();
  private final Map<String, DoubleSummaryStatistics> halfWidths = new HashMap<>();
  private final List<String> outside = new ArrayList<>();
  private final double rounding;

  /** A reading that was sent exactly may be off by {@code rounding}. */
  public Enclosures(List<Enclosure> ranges, double rounding) {
    this.rounding = rounding;
    ranges.stream()
        .sorted(Comparator.comparingLong(Enclosure::from).reversed())
        .forEach(range -> queueOf(range.node(), range.channel()).later().add(range));
  }

  public Enclosures check(Readings readings) throws IOException {
    List<String> channels = readings.channels().stream().map(Readings.Channel::name).toList();
    readings.forEach(
        row -> check(readings.nodes().get(row.node()), channels, row.time(), row.values()));
    return this;
  }

  public void check(String node, List<String> channels, long time, double[] values) {
    for (int c = 0; c < values.length; c++) {
      if (!Double.isNaN(values[c])) {
        check(node, channels.get(c), time, values[c]);
      }
    }
  }

  private void check(String node, String channel, long time, double value) {
    double narrowest = Double.POSITIVE_INFINITY;
    boolean isExact = false;
    for (String owner : List.of(node, MERGED)) {
      for (Enclosure range : queueOf(owner, channel).at(time)) {
        double shift = range.slope() * (double) (time - range.from()) / (double) SECOND;
        double slack = range.from() == range.to() || owner.equals(MERGED) ? rounding : 0;
        if (range.status() == News.Status.GAP) {
          return;
        } else if (range.status() == News.Status.CONFIRMED
            && value >= range.low() + shift - slack
            && value <= range.high() + shift + slack) {
          if (range.from() == range.to() && range.low() == range.high()) {
            isExact = true;
          } else {
            narrowest = Math.min(narrowest, (range.high() - range.low()) / 2);
          }
        }
      }
    }
    if (Double.isInfinite(narrowest) && !isExact) {
      outside.add(node + " " + channel + " " + Cells.time(time) + " " + value);
    } else {
      halfWidths
          .computeIfAbsent(channel, any -> new DoubleSummaryStatistics())
          .accept(Double.isInfinite(narrowest) ? 0 : narrowest);
    }
  }

  /** The readings that are neither in a confirmed range nor in a gap. */
  public List<String> outside() {
    return outside;
  }

  /**
   * Over the readings, of the narrowest range around each; NaN if none is enclosed. One that is
   * known exactly counts as 0 only where no range holds it, or the last readings would flatter the
   * ranges.
   */
  public double meanHalfWidth(String channel) {
    DoubleSummaryStatistics known = halfWidths.get(channel);
    return known == null ? Double.NaN : known.getAverage();
  }

  private Queue queueOf(String node, String channel) {
    return bySeries.computeIfAbsent(
        List.of(node, channel), any -> new Queue(new ArrayList<>(), new ArrayList<>()));
  }
}
