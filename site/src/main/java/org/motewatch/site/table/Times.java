package org.motewatch.site.table;

import static org.motewatch.protocol.time.Micros.DAY;
import static org.motewatch.protocol.time.Micros.MILLISECOND;
import static org.motewatch.protocol.time.Micros.SECOND;

import java.math.BigDecimal;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.format.ResolverStyle;
import java.time.format.SignStyle;
import java.time.temporal.ChronoField;
import java.time.temporal.TemporalAccessor;
import java.util.Locale;
import org.motewatch.protocol.time.Micros;

/** Reads ISO 8601 times and Unix times. A time with no offset is UTC. */
final class Times {
  private static final DateTimeFormatter TIME_OF_DAY =
      new DateTimeFormatterBuilder()
          .parseCaseInsensitive()
          .appendValue(ChronoField.HOUR_OF_DAY, 1, 2, SignStyle.NOT_NEGATIVE)
          .appendPattern(":mm[:ss")
          .appendFraction(ChronoField.NANO_OF_SECOND, 0, 9, true)
          .optionalEnd()
          .appendPattern("[ ][XXX][X]['UTC']")
          .toFormatter(Locale.ROOT)
          .withResolverStyle(ResolverStyle.STRICT);

  private static final int DATE_LENGTH = "2000-01-01".length();

  /** As seconds this is past the year 5000, so larger numbers are milliseconds. */
  private static final double MILLISECONDS_FROM = 1e11;

  private static final long EARLIEST = Micros.of(Instant.parse("1900-01-01T00:00:00Z"));
  private static final long LATEST = Micros.of(Instant.parse("2200-01-01T00:00:00Z"));

  /** Rows repeat their neighbours' dates, and often their times. */
  private String lastDate = "";

  private long lastMidnight;
  private String lastClock = "00:00";
  private long lastSinceMidnight;

  long parse(String text) throws UnusableRow {
    if (text.length() < DATE_LENGTH || text.charAt(4) != '-') {
      return unix(text);
    }
    String clock = text.length() > DATE_LENGTH ? text.substring(DATE_LENGTH + 1) : "00:00";
    return parse(text.substring(0, DATE_LENGTH), clock);
  }

  long parse(String date, String clock) throws UnusableRow {
    try {
      if (date.isEmpty() || !date.equals(lastDate)) {
        lastMidnight = LocalDate.parse(date).toEpochDay() * DAY;
        lastDate = date;
      }
      if (!clock.equals(lastClock)) {
        TemporalAccessor parsed = TIME_OF_DAY.parse(clock);
        long offset =
            parsed.isSupported(ChronoField.OFFSET_SECONDS)
                ? parsed.getLong(ChronoField.OFFSET_SECONDS)
                : 0;
        lastSinceMidnight = parsed.getLong(ChronoField.MICRO_OF_DAY) - offset * SECOND;
        lastClock = clock;
      }
    } catch (DateTimeException e) {
      throw notATime(date + " " + clock);
    }
    return plausible(lastMidnight + lastSinceMidnight, date);
  }

  private static long unix(String text) throws UnusableRow {
    try {
      double number = new BigDecimal(text).doubleValue();
      return plausible(
          Math.round(
              number * (double) (Math.abs(number) < MILLISECONDS_FROM ? SECOND : MILLISECOND)),
          text);
    } catch (NumberFormatException e) {
      throw notATime(text);
    }
  }

  private static long plausible(long time, String text) throws UnusableRow {
    if (time < EARLIEST || time >= LATEST) {
      throw new UnusableRow(
          "the time " + UnusableRow.quote(text) + " is not between the years 1900 and 2200");
    }
    return time;
  }

  private static UnusableRow notATime(String text) {
    return new UnusableRow(
        "the time "
            + UnusableRow.quote(text)
            + " is neither ISO 8601 (2026-05-31T14:05:00Z) nor Unix seconds");
  }
}
