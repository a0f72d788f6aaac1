package org.motewatch.profiles;

import static org.motewatch.protocol.time.Micros.DAY;
import static org.motewatch.protocol.time.Micros.HOUR;
import static org.motewatch.protocol.time.Micros.MILLISECOND;
import static org.motewatch.protocol.time.Micros.MINUTE;
import static org.motewatch.protocol.time.Micros.SECOND;

import java.math.BigDecimal;
import java.util.Map;
import java.util.OptionalLong;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A length of time, as people write and read it. */
public final class Durations {
  private static final Pattern WRITTEN =
      Pattern.compile("(\\d{1,5}(?:\\.\\d{1,9})?) ?(ms|s|min|m|h|d)");
  private static final Map<String, Long> UNITS =
      Map.of("ms", MILLISECOND, "s", SECOND, "min", MINUTE, "m", MINUTE, "h", HOUR, "d", DAY);

  private Durations() {}

  /** Such as 30s, 1.5 h or 7d. Empty for anything else, and for less than a millisecond. */
  public static OptionalLong parse(String text) {
    Matcher parts = WRITTEN.matcher(text.strip());
    long duration =
        parts.matches()
            ? Math.round(
                Double.parseDouble(parts.group(1))
                    * UNITS.getOrDefault(parts.group(2), 0L).doubleValue())
            : 0;
    return duration < MILLISECOND ? OptionalLong.empty() : OptionalLong.of(duration);
  }

  /** To the nearest of the largest unit that it has two of. */
  public static String readable(long duration) {
    if (duration < 2 * MINUTE) {
      return rounded(Math.max(0, duration), SECOND) + " s";
    } else if (duration < 2 * HOUR) {
      return rounded(duration, MINUTE) + " min";
    }
    return duration < 2 * DAY ? rounded(duration, HOUR) + " h" : rounded(duration, DAY) + " days";
  }

  private static long rounded(long duration, long unit) {
    return (duration + unit / 2) / unit;
  }

  /** As {@link #parse} reads it, with nothing rounded away. */
  public static String exact(long duration) {
    if (duration % HOUR == 0) {
      return duration / HOUR + "h";
    } else if (duration % MINUTE == 0) {
      return duration / MINUTE + "min";
    } else if (duration < MINUTE && duration % SECOND != 0) {
      return BigDecimal.valueOf(duration, 3).stripTrailingZeros().toPlainString() + "ms";
    }
    // A written duration has at most five digits before its point.
    return duration < DAY
        ? duration / SECOND + "s"
        : BigDecimal.valueOf(Math.round(1e9 * (double) duration / MINUTE), 9)
                .stripTrailingZeros()
                .toPlainString()
            + "min";
  }
}
