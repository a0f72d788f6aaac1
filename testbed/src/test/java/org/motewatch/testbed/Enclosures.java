package org.motewatch.testbed;

import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.NamedCsvRecord;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.DoubleSummaryStatistics;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.motewatch.gateway.core.news.News;
import org.motewatch.gateway.core.news.News.Enclosure;
import org.motewatch.gateway.views.Cells;
import org.motewatch.protocol.time.Micros;
import org.motewatch.site.table.Readings;

/** Holds readings against the ranges that the gateway knows. */
public final class Enclosures {
  private final Map<List<String>, List<Enclosure>> bySeries = new HashMap<>();
  private final Map<String, DoubleSummaryStatistics> halfWidths = new HashMap<>();
  private final List<String> outside = new ArrayList<>();
  private final Map<List<String>, List<Enclosure>> current = new HashMap<>();

  /** Checks every reading. An exact one may be off by {@code rounding}. */
  public Enclosures(List<Enclosure> ranges, Readings readings, double rounding) throws IOException {
    ranges.stream()
        .sorted(Comparator.comparingLong(Enclosure::from).reversed())
        .forEach(
            range ->
                bySeries
                    .computeIfAbsent(
                        List.of(range.node(), range.channel()), any -> new ArrayList<>())
                    .add(range));
    readings.forEach(
        row -> {
          for (int c = 0; c < row.values().length; c++) {
            if (!Double.isNaN(row.values()[c])) {
              check(
                  readings.nodes().get(row.node()),
                  readings.channels().get(c).name(),
                  row.time(),
                  row.values()[c],
                  rounding);
            }
          }
        });
  }

  public static List<Enclosure> read(Path rangesFile) throws IOException {
    try (CsvReader<NamedCsvRecord> csv = CsvReader.builder().ofNamedCsvRecord(rangesFile)) {
      return csv.stream()
          .map(
              row ->
                  new Enclosure(
                      row.getField("node"),
                      row.getField("channel"),
                      Micros.of(Instant.parse(row.getField("from"))),
                      Micros.of(Instant.parse(row.getField("to"))),
                      Double.parseDouble(row.getField("low")),
                      Double.parseDouble(row.getField("high")),
                      Double.parseDouble(row.getField("slope")),
                      News.Status.valueOf(row.getField("status").toUpperCase(Locale.ROOT))))
          .toList();
    }
  }

  /** The readings that are neither in a confirmed range nor in a gap. */
  public List<String> outside() {
    return outside;
  }

  public double meanHalfWidth(String channel) {
    return halfWidths.get(channel).getAverage();
  }

  private void check(String node, String channel, long time, double value, double rounding) {
    double narrowest = Double.POSITIVE_INFINITY;
    for (String owner : List.of(node, "*")) {
      for (Enclosure range : rangesAt(List.of(owner, channel), time)) {
        double shift = range.slope() * (double) (time - range.from()) / 1e6;
        double slack = range.from() == range.to() || owner.equals("*") ? rounding : 0;
        if (range.status() == News.Status.GAP) {
          return;
        } else if (range.status() == News.Status.CONFIRMED
            && value >= range.low() + shift - slack
            && value <= range.high() + shift + slack) {
          narrowest = Math.min(narrowest, (range.high() - range.low()) / 2);
        }
      }
    }
    if (Double.isInfinite(narrowest)) {
      outside.add(node + " " + channel + " " + Cells.time(time) + " " + value);
    } else {
      halfWidths.computeIfAbsent(channel, any -> new DoubleSummaryStatistics()).accept(narrowest);
    }
  }

  private List<Enclosure> rangesAt(List<String> series, long time) {
    List<Enclosure> later = bySeries.getOrDefault(series, List.of());
    List<Enclosure> active = current.computeIfAbsent(series, any -> new ArrayList<>());
    while (!later.isEmpty() && later.get(later.size() - 1).from() <= time) {
      active.add(later.remove(later.size() - 1));
    }
    active.removeIf(range -> range.to() < time);
    return active;
  }
}
