package org.motewatch.site.table;

import static org.motewatch.protocol.time.Micros.MILLISECOND;
import static org.motewatch.protocol.time.Micros.MINUTE;
import static org.motewatch.protocol.time.Micros.NEVER;

import java.io.Closeable;
import java.io.IOException;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.motewatch.gateway.views.Cells;

/** The usable rows of some files, which can be visited in the order of time as often as needed. */
public final class Readings implements Closeable {
  /** Rows this many periods from all others are a clock's mistake, if they are few. */
  private static final long FAR_PERIODS = 100_000;

  private static final double FEW = 0.01;
  private static final long PERIOD_IF_UNKNOWN = MINUTE;

  /**
   * One channel of the table.
   *
   * @param decimals enough to tell its values apart, as far as the wire can carry them
   */
  public record Channel(String name, int decimals) {}

  private final Spool spool;
  private final List<String> nodes;
  private final List<Channel> channels;
  private final Skips skips;
  private final long[] periods;
  private final BitSet present = new BitSet();
  private long period;
  private long first = Long.MIN_VALUE;
  private long last = NEVER;
  private long rows;
  private long longestGap;

  Readings(Spool spool, List<String> nodes, List<Channel> channels, Skips skips)
      throws IOException {
    this.spool = spool;
    this.nodes = nodes;
    this.channels = channels;
    this.skips = skips;
    this.periods = new long[nodes.size()];
    survey(skips::add);
    if (longestGap / FAR_PERIODS > period) {
      dropStrays();
    }
  }

  /** In natural order. */
  public List<String> nodes() {
    return nodes;
  }

  /** False for a node whose only rows were skipped. */
  public boolean hasRows(int node) {
    return present.get(node);
  }

  public List<Channel> channels() {
    return channels;
  }

  public long rows() {
    return rows;
  }

  public Skips skips() {
    return skips;
  }

  /** The median of the nodes' periods. */
  public long period() {
    return period;
  }

  public long period(int node) {
    return periods[node];
  }

  public long first() {
    return first;
  }

  public long last() {
    return last;
  }

  /** Visits each node's reading of each time once. The row is valid only during the call. */
  public void forEach(Consumer<Row> visitor) throws IOException {
    visit(visitor, (source, why) -> {});
  }

  @Override
  public void close() throws IOException {
    spool.close();
  }

  /** Rows of one node and time are joined. One that adds no value is skipped. */
  private void visit(Consumer<Row> visitor, BiConsumer<Long, String> skipped) throws IOException {
    Row joined = new Row(channels.size());
    joined.node = -1;
    long from = first;
    long to = last;
    spool.forEach(
        row -> {
          if (row.time < from || row.time > to) {
            return;
          }
          if (row.node == joined.node && row.time == joined.time) {
            join(joined, row, skipped);
            return;
          }
          if (joined.node >= 0) {
            visitor.accept(joined);
          }
          joined.copy(row);
        });
    visitor.accept(joined);
  }

  private static void join(Row joined, Row row, BiConsumer<Long, String> skipped) {
    boolean adds = false;
    boolean differs = false;
    for (int c = 0; c < row.values.length; c++) {
      adds |= Double.isNaN(joined.values[c]) && !Double.isNaN(row.values[c]);
      differs |= Math.abs(joined.values[c] - row.values[c]) > 0;
    }
    if (differs || !adds) {
      String what = differs ? "gives other values for the node and time of line " : "repeats line ";
      skipped.accept(row.source, what + Skips.lineOf(joined.source));
      return;
    }
    Arrays.setAll(
        joined.values, c -> Double.isNaN(joined.values[c]) ? row.values[c] : joined.values[c]);
  }

  private void survey(BiConsumer<Long, String> skipped) throws IOException {
    List<Rhythm> rhythms = Stream.generate(Rhythm::new).limit(nodes.size()).toList();
    rows = 0;
    longestGap = 0;
    present.clear();
    visit(
        row -> {
          if (rows++ == 0) {
            first = row.time;
          } else {
            longestGap = Math.max(longestGap, row.time - last);
          }
          last = row.time;
          present.set(row.node);
          rhythms.get(row.node).add(row.time);
        },
        skipped);
    Arrays.setAll(periods, node -> rhythms.get(node).period());
    long[] known = Arrays.stream(periods).filter(found -> found > 0).sorted().toArray();
    period =
        known.length == 0
            ? PERIOD_IF_UNKNOWN
            : Math.max(MILLISECOND, known[(known.length - 1) / 2]);
    Arrays.setAll(
        periods,
        node ->
            periods[node] == 0 || 4 * Math.abs(periods[node] - period) < period
                ? period
                : periods[node]);
  }

  /** Leaves out the few rows at either end that a long gap cuts off. */
  private void dropStrays() throws IOException {
    long few = Math.max(1, (long) (FEW * (double) rows));
    long[] seen = {0, first};
    long[] kept = {first, last};
    forEach(
        row -> {
          if ((row.time - seen[1]) / FAR_PERIODS > period) {
            kept[0] = seen[0] <= few ? row.time : kept[0];
            kept[1] =
                rows - seen[0] <= few && row.time > kept[0] ? Math.min(kept[1], seen[1]) : kept[1];
          }
          seen[0]++;
          seen[1] = row.time;
        });
    forEach(
        row -> {
          if (row.time < kept[0] || row.time > kept[1]) {
            skips.add(
                row.source,
                "its time, " + Cells.time(row.time) + ", is far from all the other rows");
          }
        });
    first = kept[0];
    last = kept[1];
    survey((source, why) -> {});
  }
}
