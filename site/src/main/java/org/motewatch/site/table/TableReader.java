package org.motewatch.site.table;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.math.BigDecimal;
import java.math.MathContext;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.LongConsumer;
import java.util.stream.IntStream;
import org.motewatch.profiles.InputException;
import org.motewatch.protocol.record.ChannelInfo;
import org.motewatch.protocol.record.NodeRecord;
import org.motewatch.protocol.wire.RecordCodec;
import org.motewatch.site.text.Delimited;
import org.motewatch.site.text.NaturalOrder;

/** Reads tables with a column for each channel. */
public final class TableReader {
  private static final Set<String> MISSING =
      Set.of("", "nan", "na", "n/a", "null", "none", "unavailable", "unknown");
  private static final int PREVIEWED_ROWS = 2_000;

  /** A header may stand below a title or a few notes. */
  private static final int ROWS_BEFORE_HEADER = 20;

  /** When none of this many rows can be used, the rest will be no better. */
  private static final int HOPELESS = 10_000;

  private static final double LARGEST_VALUE = 1e12;

  /** An unknown channel's resolution keeps up to this many digits of its usual values. */
  private static final int DIGITS = 7;

  private final List<String> givenColumns;
  private final Map<String, Integer> nodeIndex = new LinkedHashMap<>();
  private final Times times = new Times();
  private final List<String> channels;
  private final Skips skips;
  private final int[] decimals;
  private long rows;

  private TableReader(Skips skips, List<String> givenColumns, List<String> channels) {
    this.givenColumns = givenColumns;
    this.channels = channels;
    this.skips = skips;
    this.decimals = new int[channels.size()];
  }

  /**
   * Reads the files whole, and keeps their rows in {@code scratch}.
   *
   * @param columns the names of the columns; empty if the files have headers
   * @param wanted the channels to keep; empty for all
   */
  public static Readings read(
      List<Path> files,
      List<String> columns,
      List<String> wanted,
      Path scratch,
      LongConsumer rowsRead)
      throws IOException {
    List<Delimited> tables = new ArrayList<>();
    try {
      List<Columns> layouts = new ArrayList<>();
      Set<String> textColumns = new LinkedHashSet<>();
      for (Path file : files) {
        tables.add(Delimited.open(file, scratch));
        Delimited table = tables.get(tables.size() - 1);
        Columns found = columnsOf(table, columns);
        List<String> words =
            found.channels().entrySet().stream()
                .filter(
                    column ->
                        !wanted.contains(column.getKey())
                            && holdsOnlyWords(table, column.getValue()))
                .map(Map.Entry::getKey)
                .toList();
        found.channels().keySet().removeAll(words);
        textColumns.addAll(words);
        layouts.add(found);
      }
      return new TableReader(
              new Skips(files, List.copyOf(textColumns)), columns, choose(layouts, wanted))
          .readAll(tables, layouts, scratch, rowsRead);
    } finally {
      for (Delimited table : tables) {
        table.close();
      }
    }
  }

  private static Columns columnsOf(Delimited table, List<String> given) {
    if (!given.isEmpty()) {
      return Columns.of(given, what -> new InputException("--columns: " + what));
    }
    for (int row = 0; row < ROWS_BEFORE_HEADER; row++) {
      if (!table.next()) {
        if (row == 0) {
          throw table.problem("it is empty");
        }
        break;
      }
      if (Columns.isHeader(table.names())) {
        return Columns.of(table.names(), table::problem);
      }
    }
    throw table.problem(
        "no header names the columns time and node; if it has no header, name its columns with --columns");
  }

  /** Remarks and the like. A channel that begins with a few words still has numbers after them. */
  private static boolean holdsOnlyWords(Delimited table, int column) {
    List<String> cells = table.preview(column, PREVIEWED_ROWS);
    return !cells.stream().allMatch(TableReader::isMissing)
        && cells.stream().allMatch(cell -> table.number(cell) == null);
  }

  private static boolean isMissing(String cell) {
    return MISSING.contains(cell.toLowerCase(Locale.ROOT));
  }

  private static List<String> choose(List<Columns> layouts, List<String> wanted) {
    List<String> all =
        layouts.stream()
            .flatMap(columns -> columns.channels().keySet().stream())
            .distinct()
            .toList();
    for (String name : wanted) {
      if (!all.contains(name)) {
        throw new InputException(
            "--channels names "
                + UnusableRow.quote(name)
                + ", but the channels are: "
                + String.join(", ", all));
      }
    }
    List<String> chosen = wanted.isEmpty() ? all : all.stream().filter(wanted::contains).toList();
    if (chosen.isEmpty()) {
      throw new InputException("there is no column of readings beside time and node");
    } else if (chosen.size() > NodeRecord.MAX_CHANNELS) {
      throw new InputException(
          "there are "
              + chosen.size()
              + " channels; choose at most "
              + NodeRecord.MAX_CHANNELS
              + " with --channels");
    }
    return chosen;
  }

  private Readings readAll(
      List<Delimited> tables, List<Columns> layouts, Path scratch, LongConsumer rowsRead)
      throws IOException {
    Spool spool = new Spool(scratch, channels.size(), this::nodeRanks);
    try {
      for (int file = 0; file < tables.size(); file++) {
        readRows(file, tables.get(file), layouts.get(file), spool, rowsRead);
      }
      spool.seal();
      List<Readings.Channel> described =
          IntStream.range(0, channels.size())
              .mapToObj(c -> new Readings.Channel(channels.get(c), decimals[c]))
              .toList();
      return new Readings(spool, sortedNodes(), described, skips);
    } catch (IOException | RuntimeException e) {
      spool.close();
      throw e;
    }
  }

  private void readRows(
      int file, Delimited table, Columns columns, Spool spool, LongConsumer rowsRead)
      throws IOException {
    int[] positions =
        channels.stream().mapToInt(name -> columns.channels().getOrDefault(name, -1)).toArray();
    Row row = new Row(channels.size());
    long rowsBefore = rows;
    long skippedBefore = skips.count();
    String firstProblem = "";
    while ((rows > rowsBefore || skips.count() - skippedBefore < HOPELESS) && table.next()) {
      row.source = Skips.source(file, table.line());
      try {
        parse(table, columns, positions, row);
        spool.add(row);
        rowsRead.accept(++rows);
      } catch (UnusableRow e) {
        String why =
            Columns.isHeader(table.names()) ? "it is a header" : String.valueOf(e.getMessage());
        skips.add(row.source, why);
        firstProblem =
            firstProblem.isEmpty() ? "; line " + table.line() + ": " + why : firstProblem;
      }
    }
    if (rows == rowsBefore) {
      throw table.problem("it has no usable rows" + firstProblem);
    }
  }

  private void parse(Delimited table, Columns columns, int[] positions, Row row)
      throws UnusableRow {
    if (table.size() < columns.count() || table.width() > columns.count()) {
      throw new UnusableRow(
          "it has "
              + table.size()
              + " fields, but "
              + (givenColumns.isEmpty() ? "the header has " : "--columns names ")
              + columns.count());
    }
    String clock = table.cell(columns.time());
    row.time =
        columns.date() < 0 ? times.parse(clock) : times.parse(table.cell(columns.date()), clock);
    for (int c = 0; c < positions.length; c++) {
      row.values[c] = positions[c] < 0 ? Double.NaN : value(table, positions[c], c);
    }
    String node = table.name(columns.node());
    Integer known = nodeIndex.get(node);
    row.node = known == null ? addNode(node, table) : known;
  }

  private double value(Delimited table, int column, int channel) throws UnusableRow {
    String text = table.cell(column);
    if (text.isEmpty() || (text.charAt(0) > '9' && isMissing(text))) {
      return Double.NaN;
    }
    BigDecimal number = table.number(text);
    if (number == null || !(Math.abs(number.doubleValue()) <= LARGEST_VALUE)) {
      throw new UnusableRow(
          UnusableRow.quote(text)
              + " under "
              + UnusableRow.quote(channels.get(channel))
              + (number == null
                  ? " is not a number (--channels leaves a column out)"
                  : " is larger than any reading"));
    }
    if (number.scale() > decimals[channel] && number.signum() != 0) {
      BigDecimal digits = number.round(new MathContext(DIGITS)).stripTrailingZeros();
      decimals[channel] =
          Math.max(decimals[channel], Math.min(digits.scale(), ChannelInfo.MAX_DECIMALS));
    }
    return number.doubleValue();
  }

  private int addNode(String name, Delimited table) throws UnusableRow {
    if (name.isEmpty() || name.getBytes(UTF_8).length > NodeRecord.MAX_NAME_BYTES) {
      throw new UnusableRow(
          name.isEmpty()
              ? "it names no node"
              : "its node's name is longer than " + NodeRecord.MAX_NAME_BYTES + " bytes");
    }
    if (nodeIndex.size() == RecordCodec.MAX_NODE) {
      throw table.problem(
          "it has more than " + RecordCodec.MAX_NODE + " nodes; is the node column the right one?");
    }
    nodeIndex.put(name, nodeIndex.size());
    return nodeIndex.size() - 1;
  }

  private List<String> sortedNodes() {
    return nodeIndex.keySet().stream().sorted(NaturalOrder.NAMES).toList();
  }

  private int[] nodeRanks() {
    int[] ranks = new int[nodeIndex.size()];
    int rank = 0;
    for (String name : sortedNodes()) {
      ranks[Objects.requireNonNull(nodeIndex.get(name))] = rank++;
    }
    return ranks;
  }
}
