package org.motewatch.site.text;

import static org.motewatch.site.text.Conventions.DecimalMark.COMMA;
import static org.motewatch.site.text.Conventions.DecimalMark.POINT;

import java.io.IOException;
import java.text.Normalizer;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.DoubleStream;
import org.motewatch.profiles.InputException;
import org.motewatch.profiles.model.Unit;
import org.motewatch.site.text.Conventions.DecimalMark;

/** Reads the numbers of one table. What {@code 1,234} means is settled by its other cells. */
public final class Numbers {
  /** What a cell gives that is neither a number nor a missing value. */
  public static final double WORDS = Double.NEGATIVE_INFINITY;

  private static final Set<String> MISSING =
      Set.of(
          "",
          "nan",
          "-nan",
          "na",
          "n/a",
          "#n/a",
          "<na>",
          "null",
          "nil",
          "none",
          "\\n",
          "-",
          "--",
          "---",
          "?",
          "missing",
          "unavailable",
          "unknown",
          "undefined",
          "inf",
          "+inf",
          "-inf",
          "infinity",
          "-infinity");
  private static final int LONGEST = 100;
  private static final int EXACT_DIGITS = 15;
  private static final double[] POWERS_OF_TEN =
      DoubleStream.iterate(1, power -> 10 * power).limit(EXACT_DIGITS + 1).toArray();

  private static final Pattern NUMBER =
      Pattern.compile(
          "([+-]?)([.,]?\\d(?:[\\d.,' ]*\\d)?[.,]?)([eE][+-]?\\d{1,3})? ?([^\\d\\s.,+-].*)?");
  private static final Pattern UNGROUPED = Pattern.compile("\\d*([.,]?)\\d*");
  private static final Pattern AMBIGUOUS = Pattern.compile("[1-9]\\d{0,2}[.,]\\d{3}");
  private static final Pattern GROUPED =
      Pattern.compile("[1-9]\\d{0,2}([.,' ])(?:\\d{3}\\1)*\\d{3}(?:(?!\\1)([.,])\\d*)?");

  private final Delimited table;
  private final Optional<DecimalMark> stated;

  /** The decimal marks that cells show beyond doubt, in each column and in any. */
  private final Map<Integer, Set<DecimalMark>> shownIn = new HashMap<>();

  private final Set<DecimalMark> shown = EnumSet.noneOf(DecimalMark.class);
  private boolean previewed;
  private boolean scanned;
  private String unit = "";

  public Numbers(Delimited table, Conventions conventions) {
    this.table = table;
    this.stated = conventions.decimalMark();
  }

  public static boolean isMissing(String cell) {
    return MISSING.contains(cell.toLowerCase(Locale.ROOT));
  }

  public static boolean isNumber(String cell) {
    return !Double.isNaN(plain(cell, '.')) || parts(cell).isPresent();
  }

  /** The unit beside a cell's number; empty if there is none. */
  public static String unitIn(String cell) {
    return Double.isNaN(plain(cell, '.')) ? parts(cell).map(Parts::unit).orElse("") : "";
  }

  /** A cell of the present row: a number, NaN if it is missing, or {@link #WORDS}. */
  public double read(int column) {
    String cell = table.row().cell(column);
    unit = "";
    double plain = plain(cell, '.');
    if (!Double.isNaN(plain)) {
      boolean plainAnyway = !mayGroup(cell, '.') || (previewed && !shown.contains(COMMA));
      if (plainAnyway && !(stated.isPresent() && stated.get() == COMMA)) {
        return plain;
      }
    } else if (!Double.isNaN(plain(cell, ',')) && !mayGroup(cell, ',')) {
      shown.add(COMMA);
      return plain(cell, ',');
    } else if (isMissing(cell)) {
      return Double.NaN;
    }
    return parts(cell).map(parts -> value(parts, column)).orElse(WORDS);
  }

  /** The unit that stood in the cell that was read last; empty if none did. */
  public String unit() {
    return unit;
  }

  private static boolean mayGroup(String cell, char mark) {
    return cell.length() > 4 && cell.charAt(cell.length() - 4) == mark;
  }

  /** Nearly every cell is like -12.5, and few enough digits divide exactly. NaN for others. */
  private static double plain(String cell, char mark) {
    int length = cell.length();
    int start = length > 0 && cell.charAt(0) == '-' ? 1 : 0;
    int point = -1;
    long digits = 0;
    for (int i = start; i < length; i++) {
      char c = cell.charAt(i);
      if (c >= '0' && c <= '9') {
        digits = 10 * digits + (c - '0');
      } else if (c == mark && point < 0) {
        point = i;
      } else {
        return Double.NaN;
      }
    }
    int count = length - start - (point < 0 ? 0 : 1);
    return count == 0 || count > EXACT_DIGITS
        ? Double.NaN
        : (double) (start == 0 ? digits : -digits)
            / POWERS_OF_TEN[point < 0 ? 0 : length - point - 1];
  }

  /**
   * The pieces of a number as it was written.
   *
   * @param mark the decimal mark, 0 if there is none, or '?' if the one mark may group thousands
   */
  private record Parts(String sign, String digits, char mark, String exponent, String unit) {}

  private static Optional<Parts> parts(String cell) {
    if (cell.isEmpty() || cell.length() > LONGEST) {
      return Optional.empty();
    }
    Matcher number =
        NUMBER.matcher(
            Normalizer.normalize(signFirst(cell), Normalizer.Form.NFKC)
                .replace('\u2212', '-')
                .replace('\u2013', '-')
                .replace('\u2019', '\'')
                .strip());
    if (!number.matches()) {
      return Optional.empty();
    }
    String digits = number.group(2);
    String exponent = number.group(3) == null ? "" : number.group(3);
    Optional<String> unit =
        number.group(4) == null ? Optional.of("") : Unit.spelt(number.group(4)).map(Unit::symbol);
    Matcher ungrouped = UNGROUPED.matcher(digits);
    String mark;
    if (ungrouped.matches()) {
      mark = exponent.isEmpty() && AMBIGUOUS.matcher(digits).matches() ? "?" : ungrouped.group(1);
    } else {
      Matcher grouped = GROUPED.matcher(digits);
      if (!grouped.matches()) {
        return Optional.empty();
      }
      mark = grouped.group(2) == null ? "" : grouped.group(2);
    }
    return unit.map(
        symbol ->
            new Parts(
                number.group(1), digits, mark.isEmpty() ? 0 : mark.charAt(0), exponent, symbol));
  }

  /** Some spreadsheets write -2.5 as (2.5) or 2.5-. */
  private static String signFirst(String cell) {
    int last = cell.length() - 1;
    if (cell.charAt(0) == '(' && cell.charAt(last) == ')') {
      return "-" + cell.substring(1, last);
    }
    return cell.charAt(last) == '-' ? "-" + cell.substring(0, last) : cell;
  }

  private double value(Parts parts, int column) {
    char mark = parts.mark();
    if (mark == '?') {
      mark = markFor(column, parts.digits().contains(",") ? COMMA : POINT) == COMMA ? ',' : '.';
    }
    StringBuilder plain = new StringBuilder(parts.sign());
    for (int i = 0; i < parts.digits().length(); i++) {
      char c = parts.digits().charAt(i);
      if (c == mark || Character.isDigit(c)) {
        plain.append(c == mark ? '.' : c);
      }
    }
    if (parts.mark() == ',') {
      shown.add(COMMA);
    }
    unit = parts.unit();
    double value = Double.parseDouble(plain.append(parts.exponent()).toString()) + 0.0;
    return Double.isFinite(value) ? value : WORDS;
  }

  /**
   * A point is a decimal point unless cells say otherwise. A comma needs a cell to speak for it.
   */
  private DecimalMark markFor(int column, DecimalMark written) {
    if (stated.isPresent()) {
      return stated.get();
    }
    if (!previewed) {
      learn(table.row());
      table.preview().forEach(this::learn);
      previewed = true;
    }
    if (written == POINT && !shown.contains(COMMA)) {
      return POINT;
    }
    if (!scanned && !shownIn.containsKey(column)) {
      scanned = true;
      scan();
    }
    Set<DecimalMark> marks = shownIn.getOrDefault(column, written == COMMA ? shown : Set.of());
    if (marks.size() == 1) {
      return marks.iterator().next();
    }
    throw table.problemInRow(
        "in "
            + UnusableRow.quote(table.row().cell(column))
            + " the "
            + written.name().toLowerCase(Locale.ROOT)
            + " may mark decimals or thousands; say --decimal comma or --decimal point");
  }

  private void scan() {
    try (Delimited again = Delimited.open(table.file())) {
      while (again.next()) {
        learn(again.row());
      }
    } catch (IOException e) {
      throw InputException.unreadable(table.file().name(), e);
    }
  }

  private void learn(Line line) {
    for (int column = 0; column < line.size(); column++) {
      String cell = line.cell(column);
      DecimalMark mark = cell.lastIndexOf(',') > cell.lastIndexOf('.') ? COMMA : POINT;
      char written = mark == COMMA ? ',' : '.';
      if (cell.indexOf(written) >= 0
          && !shownIn.getOrDefault(column, Set.of()).contains(mark)
          && parts(cell).filter(parts -> parts.mark() == written).isPresent()) {
        shown.add(mark);
        shownIn.computeIfAbsent(column, any -> EnumSet.noneOf(DecimalMark.class)).add(mark);
      }
    }
  }
}
