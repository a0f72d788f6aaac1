package org.motewatch.site.text;

import static org.motewatch.protocol.time.Micros.DAY;
import static org.motewatch.protocol.time.Micros.HOUR;
import static org.motewatch.protocol.time.Micros.MINUTE;
import static org.motewatch.protocol.time.Micros.SECOND;

import java.time.DateTimeException;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A time of day as it was written.
 *
 * @param zone the offset or zone that followed it
 * @param abbreviated whether letters such as CST followed it, which several zones use
 */
record Clock(long sinceMidnight, Optional<ZoneId> zone, boolean abbreviated) {
  static final Clock MIDNIGHT = new Clock(0, Optional.empty(), false);

  private static final int MOST_DECIMALS = 12;
  private static final Pattern PARTS =
      Pattern.compile(
          "(?i)(\\d{1,2})(?::(\\d\\d)(?::(\\d\\d))?|(\\d\\d)(\\d\\d)|(?= ?[ap]m))(?:[.,](\\d{1,12}))?"
              + "(?:[ \u202F\u00A0]?([ap])\\.?m\\.?)?"
              + " ?(?:(?:UTC|GMT)?([+-]\\d\\d?(?::?\\d\\d)?))? ?(?:\\[?([a-z][a-z/_-]*)]?)?");
  private static final Pattern UTC = Pattern.compile("(?i)Z|UTC|GMT");

  static boolean isOne(String text) {
    return text.indexOf(':') > 0 && of(text).isPresent();
  }

  static Optional<Clock> of(String text) {
    return usual(text).or(() -> search(text));
  }

  /** 12:34:56, perhaps with a fraction, and then Z or +01:00. It needs no search. */
  private static Optional<Clock> usual(String text) {
    if (text.length() < 8 || text.charAt(2) != ':' || text.charAt(5) != ':') {
      return Optional.empty();
    }
    int hour = twoDigits(text, 0);
    int minute = twoDigits(text, 3);
    int second = twoDigits(text, 6);
    if (hour >= 24 || minute >= 60 || second >= 60) {
      return Optional.empty();
    }
    long time = hour * HOUR + minute * MINUTE + second * SECOND;
    int end = 8;
    if (isDigit(text, 9) && (text.charAt(8) == '.' || text.charAt(8) == ',')) {
      long place = SECOND;
      for (end = 9; isDigit(text, end) && end < 9 + MOST_DECIMALS; end++) {
        place /= 10;
        time += place * (text.charAt(end) - '0');
      }
    }
    String zone = text.substring(end);
    if (zone.isEmpty()) {
      return Optional.of(new Clock(time, Optional.empty(), false));
    }
    boolean isOffset =
        zone.length() == 6
            && (zone.charAt(0) == '+' || zone.charAt(0) == '-')
            && zone.charAt(3) == ':';
    try {
      return isOffset || zone.equals("Z")
          ? Optional.of(new Clock(time, Optional.of(ZoneOffset.of(zone)), false))
          : Optional.empty();
    } catch (DateTimeException e) {
      return Optional.empty();
    }
  }

  private static boolean isDigit(String text, int at) {
    return at < text.length() && text.charAt(at) >= '0' && text.charAt(at) <= '9';
  }

  private static Optional<Clock> search(String text) {
    Matcher parts = PARTS.matcher(text);
    if (!parts.matches()) {
      return text.isEmpty() ? Optional.of(MIDNIGHT) : Optional.empty();
    }
    int seconds = parts.start(3) >= 0 ? 3 : 5;
    int hour = whole(text, parts, 1);
    if ((parts.start(7) >= 0 && hour > 12) || (parts.start(6) >= 0 && parts.start(seconds) < 0)) {
      return Optional.empty();
    } else if (parts.start(7) >= 0) {
      hour = hour % 12 + (parts.group(7).equalsIgnoreCase("p") ? 12 : 0);
    }
    String fraction = parts.start(6) < 0 ? "0" : (parts.group(6) + "00000").substring(0, 6);
    try {
      // Loggers may write midnight as 24:00 of the day that it ends.
      long time =
          LocalTime.of(
                          hour == 24 ? 0 : hour,
                          whole(text, parts, parts.start(2) >= 0 ? 2 : 4),
                          whole(text, parts, seconds))
                      .toNanoOfDay()
                  / 1000
              + Integer.parseInt(fraction);
      Optional<ZoneId> zone = zone(parts.group(8), parts.group(9));
      return Optional.of(
          new Clock(time + (hour == 24 ? DAY : 0), zone, zone.isEmpty() && parts.start(9) >= 0));
    } catch (DateTimeException e) {
      return Optional.empty();
    }
  }

  /** An offset such as -5, +0530 or +05:30. */
  static ZoneOffset offset(String text) {
    return ZoneOffset.of(text.indexOf(':') == 2 ? text.charAt(0) + "0" + text.substring(1) : text);
  }

  boolean isLate() {
    return sinceMidnight >= 18 * HOUR;
  }

  boolean isEarly() {
    return sinceMidnight <= 6 * HOUR;
  }

  private static Optional<ZoneId> zone(@Nullable String offset, @Nullable String name) {
    if (offset != null) {
      return Optional.of(offset(offset));
    } else if (name == null) {
      return Optional.empty();
    } else if (UTC.matcher(name).matches()) {
      return Optional.of(ZoneOffset.UTC);
    }
    return name.contains("/") ? Optional.of(ZoneId.of(name)) : Optional.empty();
  }

  /** 100 if they are not both digits. */
  private static int twoDigits(String text, int at) {
    int tens = Character.digit(text.charAt(at), 10);
    int ones = Character.digit(text.charAt(at + 1), 10);
    return tens < 0 || ones < 0 ? 100 : 10 * tens + ones;
  }

  private static int whole(String text, Matcher parts, int group) {
    return parts.start(group) < 0
        ? 0
        : Integer.parseInt(text, parts.start(group), parts.end(group), 10);
  }
}
