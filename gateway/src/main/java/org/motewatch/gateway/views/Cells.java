package org.motewatch.gateway.views;

import static org.motewatch.protocol.time.Micros.MINUTE;
import static org.motewatch.protocol.time.Micros.NEVER;
import static org.motewatch.protocol.time.Micros.SECOND;

import java.math.BigDecimal;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.regex.Pattern;

/** How times, numbers and users' text are written in tables. */
public final class Cells {
  /** Some spreadsheets split a line at semicolons or tabs too, whatever its quotes say. */
  private static final String CELL_ENDS = ";\t\r\n";

  private static final String FORMULA_STARTS = "=+-@\t\r'\uFF1D\uFF0B\uFF0D\uFF20";
  private static final Pattern WHOLE_NUMBER = Pattern.compile("-\\d+");

  private Cells() {}

  public static String time(long time) {
    if (time == NEVER) {
      return "";
    }
    // The same text as Instant's, which takes several times as long.
    LocalDateTime utc =
        LocalDateTime.ofEpochSecond(
            Math.floorDiv(time, SECOND), 1000 * (int) Math.floorMod(time, SECOND), ZoneOffset.UTC);
    StringBuilder text =
        new StringBuilder(32).append(utc.toLocalDate()).append('T').append(utc.toLocalTime());
    return text.append(time % MINUTE == 0 ? ":00Z" : "Z").toString();
  }

  /** The shortest plain decimal that reads back as the same number; empty for NaN. */
  public static String number(double value) {
    if (Double.isNaN(value)) {
      return "";
    }
    String text = Double.toString(value + 0.0);
    if (text.indexOf('E') >= 0) {
      return new BigDecimal(text).stripTrailingZeros().toPlainString();
    }
    return text.endsWith(".0") ? text.substring(0, text.length() - 2) : text;
  }

  /** An apostrophe keeps a spreadsheet from running the text as a formula. */
  public static String text(String text) {
    StringBuilder escaped = new StringBuilder(text.length() + 1);
    for (int at = 0; at < text.length(); at++) {
      if (startsCell(text, at)
          && startsFormula(text, at)
          && !WHOLE_NUMBER.matcher(text).matches()) {
        escaped.append('\'');
      }
      escaped.append(text.charAt(at));
    }
    return escaped.toString();
  }

  /** Undoes {@link #text}. */
  public static String plain(String cell) {
    StringBuilder plain = new StringBuilder(cell.length());
    for (int at = 0; at < cell.length(); at++) {
      if (cell.charAt(at) != '\'' || !startsCell(cell, at) || !startsFormula(cell, at + 1)) {
        plain.append(cell.charAt(at));
      }
    }
    return plain.toString();
  }

  private static boolean startsCell(String text, int at) {
    return at == 0 || CELL_ENDS.indexOf(text.charAt(at - 1)) >= 0;
  }

  private static boolean startsFormula(String text, int at) {
    return text.length() > at && FORMULA_STARTS.indexOf(text.charAt(at)) >= 0;
  }
}
