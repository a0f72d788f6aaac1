package org.motewatch.gateway.views;

import java.time.DateTimeException;
import java.time.OffsetDateTime;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.motewatch.profiles.Durations;
import org.motewatch.profiles.InputException;
import org.motewatch.protocol.time.Micros;

/** A time as an operator types it. */
public final class Moments {
  private static final Pattern DATED =
      Pattern.compile("(\\d{4}-\\d\\d-\\d\\d)(?:[T ](\\d\\d:[\\d:.]+)(Z|[+-]\\d\\d:\\d\\d)?)?");

  private Moments() {}

  public static long length(String text) {
    return Durations.parse(text)
        .orElseThrow(
            () ->
                new InputException(
                    "the length of time '" + text + "' is not like 30s, 5min, 1h or 7d"));
  }

  /** ISO 8601, in UTC unless it has an offset; or so long before {@code now}, as in "7d". */
  public static long parse(String text, long now) {
    Matcher dated = DATED.matcher(text);
    try {
      if (Durations.parse(text).isPresent()) {
        return now - length(text);
      } else if (dated.matches()) {
        String full =
            dated.group(1)
                + "T"
                + Objects.requireNonNullElse(dated.group(2), "00:00")
                + Objects.requireNonNullElse(dated.group(3), "Z");
        return Micros.of(OffsetDateTime.parse(full).toInstant());
      }
    } catch (DateTimeException e) {
      throw new InputException("there is no such time as '" + text + "'");
    }
    throw new InputException(
        "the time '" + text + "' is not like 2026-05-04, 2026-05-04T12:00:00Z or 7d (ago)");
  }
}
