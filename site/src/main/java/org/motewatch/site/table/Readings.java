package org.motewatch.site.table;

import static org.motewatch.protocol.time.Micros.DAY;
import static org.motewatch.protocol.time.Micros.MILLISECOND;
import static org.motewatch.protocol.time.Micros.MINUTE;
import static org.motewatch.protocol.time.Micros.NEVER;

import java.io.Closeable;
import java.io.IOException;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.motewatch.gateway.views.Cells;
import org.motewatch.profiles.InputException;
import org.motewatch.site.text.UnusableRow.Flaw;

/** The usable rows of some files, which can be visited in the order of time as often as needed. */
public final class Readings implements Closeable {
  /** Rows this many periods from all others are a clock's mistake, if they are few. */
  private static final long FAR_PERIODS = 100_000;

  private static final long ALWAYS_FAR = 10 * 365 * DAY;
  private static final double FEW = 0.01;
  private static final long PERIOD_IF_UNKNOWN = MINUTE;

  /**
   * One channel of the table.
   *
   * @param written as the first file spells it
   * @param unit empty if neither the files, the owner nor the values say
   * @param guessed whether nobody stated the unit
   * @param decimals enough to tell its values apart, as far as the wire can carry them
   */
  public record Channel(String name, String written, String unit, boolean guessed, int decimals) {
    Channel withDecimals(int others) {
      return new Channel(name, written, unit, guessed, others);
    }
  }

  /**
   * All about a table but its rows.
   *
   * @param holding the nodes that report only changes
   */
  record Outline(
      List<String> nodes,
      Set<String> holding,
      List<Channel> channels,
      Skips skips,
      Account account) {}

  private interface Skipped {
    Skipped UNHEEDED = (source, flaw, why) -> {};

    void row(long source, Flaw flaw, Supplier<String> why);
  }

  private final Spool spool;
  private final Outline outline;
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

  Readings(Spool spool, Outline outline) throws IOException {
    this.spool = spool;
    this.outline = outline;
    this.nodes = outline.nodes();
    this.channels = outline.channels();
    this.skips = outline.skips();
    this.periods = new long[nodes.size()];
    survey((source, flaw, why) -> skips.add(source, flaw, why.get()));
    if (rows == 0) {
      spool.close();
      throw new InputException(
          "no reading is left: the only values are far in time from the other rows, which say that there is none");
    } else if (isFar(longestGap)) {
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

  /** The nodes that report only changes, so that their rows repeat the values that hold. */
  public Set<String> holding() {
    return outline.holding();
  }

  public Account account() {
    return outline.account();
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
    visit(visitor, Skipped.UNHEEDED);
  }

  @Override
  public void close() throws IOException {
    spool.close();
  }

  /** Rows of one node and time are joined. One that adds no value is skipped. */
  private void visit(Consumer<Row> visitor, Skipped skipped) throws IOException {
    Row joined = new Row(channels.size());
    joined.node = -1;
    long from = first;
    long to = last;
    spool.forEach(
        channels.size(),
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
    if (joined.node >= 0) {
      visitor.accept(joined);
    }
  }

  private void join(Row joined, Row row, Skipped skipped) {
    boolean adds = false;
    boolean differs = false;
    for (int c = 0; c < row.values.length; c++) {
      adds |= Double.isNaN(joined.values[c]) && !Double.isNaN(row.values[c]);
      differs |= Math.abs(joined.values[c] - row.values[c]) > 0;
    }
    if (differs) {
      skipped.row(
          row.source,
          Flaw.CONFLICT,
          () ->
              "gives other values for the node and time of "
                  + skips.place(joined.source, row.source));
      return;
    } else if (!adds && (row.filled() != 0 || joined.filled() == 0)) {
      skipped.row(
          row.source, Flaw.REPEAT, () -> "repeats " + skips.place(joined.source, row.source));
      return;
    }
    Arrays.setAll(
        joined.values, c -> Double.isNaN(joined.values[c]) ? row.values[c] : joined.values[c]);
  }

  private void survey(Skipped skipped) throws IOException {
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
          rhythms.get(row.node).add(row.time, row.filled());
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

  private boolean isFar(long gap) {
    return gap / FAR_PERIODS > period || (gap > ALWAYS_FAR && gap / 100 > period);
  }

  /** Leaves out the few rows at either end that a long gap cuts off. */
  private void dropStrays() throws IOException {
    long few = Math.max(1, (long) (FEW * (double) rows));
    long[] seen = {0, first};
    long[] kept = {first, last};
    forEach(
        row -> {
          if (isFar(row.time - seen[1])) {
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
                Flaw.STRAY,
                "its time, " + Cells.time(row.time) + ", is far from all the other rows");
          }
        });
    first = kept[0];
    last = kept[1];
    survey(Skipped.UNHEEDED);
  }
}
