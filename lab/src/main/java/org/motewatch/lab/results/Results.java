package org.motewatch.lab.results;

import java.math.BigDecimal;
import java.math.MathContext;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import org.motewatch.profiles.Lines;

/** A table of results under a title. Its first columns name a row, and the others hold figures. */
public final class Results {
  private final String title;
  private final int naming;
  private final List<List<String>> rows = new ArrayList<>();
  private final List<String> notes = new ArrayList<>();

  /**
   * The header's columns stand between bars. The first {@code naming} of them are set to the left.
   */
  public Results(String title, int naming, String header) {
    this.title = title;
    this.naming = naming;
    rows.add(List.of(header.split(" \\| ", -1)));
  }

  public Results add(List<String> cells) {
    rows.add(List.copyOf(cells));
    return this;
  }

  public Results add(String... cells) {
    return add(List.of(cells));
  }

  /** A row for each setting, in their order, but worked out on all cores. */
  public <T> Results addEach(List<T> settings, Function<T, List<String>> row) {
    settings.parallelStream().map(row).toList().forEach(this::add);
    return this;
  }

  public Results note(String line) {
    notes.add(Lines.printable(line));
    return this;
  }

  /** A share in percent; a dash where there was nothing to count. */
  public static String percent(double share) {
    return fixed(100 * share, 2);
  }

  public static String fixed(double value, int decimals) {
    return Double.isNaN(value) ? "-" : String.format(Locale.ROOT, "%." + decimals + "f", value);
  }

  /** To three significant digits. */
  public static String rough(double value) {
    return Double.isFinite(value)
        ? BigDecimal.valueOf(value).round(new MathContext(3)).stripTrailingZeros().toPlainString()
        : "-";
  }

  /** The cell of the first row that starts with these names. */
  public String cell(String column, String... names) {
    return rows.stream()
        .filter(row -> row.subList(0, names.length).equals(List.of(names)))
        .findFirst()
        .orElseThrow()
        .get(rows.get(0).indexOf(column));
  }

  @Override
  public String toString() {
    String text = Lines.printable(title) + "\n\n" + Lines.table(rows, naming) + "\n";
    return notes.isEmpty() ? text : text + "\n" + String.join("\n", notes) + "\n";
  }
}
