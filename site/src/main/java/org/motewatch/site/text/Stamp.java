package org.motewatch.site.text;

import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.format.ResolverStyle;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.motewatch.site.text.Conventions.DateOrder;

/** A written time, split into its date and what follows that. */
record Stamp(String date, String clock) {
  private static final String MONTH =
      "(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\\.?";
  private static final String NUMERIC = "\\d{1,4}[-/.]\\d{1,2}[-/.](?:\\d{4}|\\d{1,2})";
  private static final Pattern PARTS =
      Pattern.compile(
          "(?is)(?:(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*,? +)?("
              + String.join(
                  "|",
                  NUMERIC,
                  "\\d{1,2}[-. ]+" + MONTH + "[-, ]+(?:\\d{4}|\\d\\d)",
                  MONTH + " +\\d{1,2},? +\\d{4}",
                  "(?:19|20)\\d{6}(?=T)")
              + ")(?:[T_, ]+(.*)|([Z+-].*))?");
  private static final Pattern UNIX = Pattern.compile("\\d{9,19}(?:\\.\\d+)?");
  private static final Pattern BETWEEN = Pattern.compile("[-/., ]+");
  private static final int ISO_LENGTH = "2000-01-01".length();

  /** Two digits stand for the years 1969 to 2068, as in POSIX. */
  private static final int PIVOT = 69;

  private static final DateTimeFormatter NAMED =
      new DateTimeFormatterBuilder()
          .parseCaseInsensitive()
          .appendPattern("d MMM uuuu")
          .toFormatter(Locale.US)
          .withResolverStyle(ResolverStyle.STRICT);

  static Optional<Stamp> of(String text) {
    if (text.length() > ISO_LENGTH + 1
        && startsAsIso(text)
        && (text.charAt(ISO_LENGTH) == 'T' || text.charAt(ISO_LENGTH) == ' ')) {
      return Optional.of(
          new Stamp(text.substring(0, ISO_LENGTH), text.substring(ISO_LENGTH + 1).strip()));
    }
    Matcher parts = PARTS.matcher(text);
    if (text.length() > 80 || isCount(text) || !parts.matches()) {
      return Optional.empty();
    }
    String offsetAlone = parts.group(3) == null ? "" : "0:00" + parts.group(3);
    return Optional.of(
        new Stamp(parts.group(1), parts.group(2) == null ? offsetAlone : parts.group(2)));
  }

  /**
   * The same, but with no search where the text has a date that is known, and then a clock time.
   */
  static Optional<Stamp> of(String text, String knownDate) {
    int end = knownDate.length();
    return end > 0
            && text.length() > end + 1
            && text.startsWith(knownDate)
            && text.charAt(end) == ' '
            && Character.isDigit(text.charAt(end + 1))
        ? Optional.of(new Stamp(knownDate, text.substring(end + 1)))
        : of(text);
  }

  /** Names such as 1.2.3 are not taken for dates. */
  static boolean startsWithDate(String text) {
    return of(text).filter(stamp -> stamp.date().length() > 5).isPresent();
  }

  static boolean isMoment(String text) {
    return startsWithDate(text.strip()) || UNIX.matcher(text.strip()).matches();
  }

  /** Whether the order of its numbers must be known. With dots, the day comes first. */
  boolean needsOrder() {
    return !startsAsIso(date)
        && date.indexOf('.') < 0
        && isNumeric()
        && BETWEEN.split(date, -1)[0].length() < 3;
  }

  /** Empty if there is no such day. The order counts only where the year does not lead. */
  Optional<LocalDate> day(DateOrder order) {
    try {
      if (startsAsIso(date)) {
        return Optional.of(LocalDate.parse(date));
      }
      String[] parts = BETWEEN.split(date, -1);
      if (parts.length == 1) {
        return Optional.of(LocalDate.parse(date, DateTimeFormatter.BASIC_ISO_DATE));
      } else if (parts.length != 3) {
        return Optional.empty();
      } else if (!isNumeric()) {
        int month = Character.isDigit(date.charAt(0)) ? 1 : 0;
        return Optional.of(
            LocalDate.parse(
                parts[1 - month] + " " + parts[month].substring(0, 3) + " " + year(parts[2]),
                NAMED));
      }
      int first = Integer.parseInt(parts[0]);
      int second = Integer.parseInt(parts[1]);
      return Optional.of(
          switch (parts[0].length() > 2 ? DateOrder.YMD : order) {
            case DMY -> LocalDate.of(year(parts[2]), second, first);
            case MDY -> LocalDate.of(year(parts[2]), first, second);
            case YMD -> LocalDate.of(year(parts[0]), second, Integer.parseInt(parts[2]));
          });
    } catch (DateTimeException | NumberFormatException e) {
      return Optional.empty();
    }
  }

  /** The usual form, which needs no search. */
  private static boolean startsAsIso(String text) {
    return text.length() >= ISO_LENGTH
        && text.charAt(4) == '-'
        && text.charAt(7) == '-'
        && Character.isDigit(text.charAt(0))
        && Character.isDigit(text.charAt(ISO_LENGTH - 1));
  }

  /** Saves a long Unix time the search for a date. */
  private static boolean isCount(String text) {
    int digits = 0;
    while (digits < text.length() && Character.isDigit(text.charAt(digits))) {
      digits++;
    }
    return digits > 8;
  }

  private boolean isNumeric() {
    return date.chars().noneMatch(Character::isLetter);
  }

  private static int year(String digits) {
    int year = Integer.parseInt(digits);
    return digits.length() > 2 ? year : year + (year < PIVOT ? 2000 : 1900);
  }
}
