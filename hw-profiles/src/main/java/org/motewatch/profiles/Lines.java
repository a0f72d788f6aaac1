package org.motewatch.profiles;

import java.util.Arrays;
import java.util.List;
import java.util.StringJoiner;
import java.util.regex.Pattern;

/** Users' text on a terminal or in a log. */
public final class Lines {
  private static final Pattern CONTROL = Pattern.compile("[\\p{Cc}\\u2028-\\u202E\\u2066-\\u2069]");

  private Lines() {}

  /** The text with nothing in it that could move the cursor, or break or reverse the line. */
  public static String printable(String text) {
    return CONTROL.matcher(text).replaceAll(" ");
  }

  /**
   * Printable rows in columns. The first {@code toTheLeft} are set to the left, and the others to
   * the right.
   */
  public static String table(List<List<String>> rows, int toTheLeft) {
    int[] widths = new int[rows.get(0).size()];
    rows.forEach(
        row -> Arrays.setAll(widths, column -> Math.max(widths[column], row.get(column).length())));
    StringJoiner lines = new StringJoiner("\n");
    for (List<String> row : rows) {
      StringJoiner line = new StringJoiner("  ");
      for (int column = 0; column < widths.length; column++) {
        String padding = " ".repeat(widths[column] - row.get(column).length());
        line.add(column < toTheLeft ? row.get(column) + padding : padding + row.get(column));
      }
      lines.add(printable(line.toString()).stripTrailing());
    }
    return lines.toString();
  }
}
