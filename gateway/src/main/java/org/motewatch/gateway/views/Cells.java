package org.motewatch.gateway.views;

import static org.motewatch.protocol.time.Micros.NEVER;

import java.math.BigDecimal;
import java.util.regex.Pattern;
import org.motewatch.protocol.time.Micros;

/** How times, numbers and users' text are written in tables. */
public final class Cells {
  private static final String FORMULA_STARTS = "=+-@\t\r'";
  private static final Pattern WHOLE_NUMBER = Pattern.compile("-\\d+");

  private Cells() {}

  public static String time(long time) {
    return time == NEVER ? "" : Micros.toInstant(time).toString();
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
    return looksLikeFormula(text, 0) && !WHOLE_NUMBER.matcher(text).matches() ? "'" + text : text;
  }

  /** Undoes {@link #text}. */
  public static String plain(String cell) {
    return cell.startsWith("'") && looksLikeFormula(cell, 1) ? cell.substring(1) : cell;
  }

  private static boolean looksLikeFormula(String text, int from) {
    return text.length() > from && FORMULA_STARTS.indexOf(text.charAt(from)) >= 0;
  }
}
