package org.motewatch.site.table;

/** A row that is skipped. That is ordinary input, so no stack trace is kept. */
final class UnusableRow extends Exception {
  private static final long serialVersionUID = 1;
  private static final int QUOTED = 40;

  UnusableRow(String why) {
    super(why, null, false, false);
  }

  /** A user's text, short and on one line. */
  static String quote(String text) {
    String shown = text.length() > QUOTED ? text.substring(0, QUOTED) + "..." : text;
    return "'" + shown.replaceAll("\\p{Cntrl}", "?") + "'";
  }
}
