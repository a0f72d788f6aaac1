package org.motewatch.gateway.core.plan;

import static org.motewatch.protocol.time.Micros.DAY;
import static org.motewatch.protocol.time.Micros.SECOND;

import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.motewatch.profiles.Durations;
import org.motewatch.profiles.InputException;
import org.motewatch.protocol.record.Limit;

/**
 * A limit on one channel, as its owner writes it.
 *
 * @param instead whether it replaces the channel's limits of every wider place; otherwise it adds
 * @param where a node or a zone; empty for the place under which it is written
 */
public record LimitRule(String channel, Limit limit, boolean instead, String where) {
  private static final Pattern SYNTAX = Pattern.compile("(.+?)([<>])([^<>@]+)(?:@(.+))?");

  /** A duration has a unit, so that a place may still be called "table for 2". */
  private static final Pattern LAST_WORD =
      Pattern.compile("\\s(?:instead|for\\s+(\\d[\\d.,]*\\s?\\p{L}+))$", Pattern.CASE_INSENSITIVE);

  private static final double LARGEST = 1e12;
  private static final long LONGEST = 30 * DAY;

  /**
   * Reads {@code temperature<2}. After it may stand {@code for 30min}, {@code instead} and
   * {@code @freezer}, in any order.
   */
  public static LimitRule parse(String text) {
    Matcher parts = SYNTAX.matcher(text);
    if (!parts.matches()) {
      throw notALimit(text);
    }
    List<String> durations = new ArrayList<>();
    List<String> insteads = new ArrayList<>();
    String number = withoutLastWords(parts.group(3), durations, insteads);
    String where =
        parts.group(4) == null ? "" : withoutLastWords(parts.group(4), durations, insteads);
    if (durations.size() > 1 || insteads.size() > 1) {
      throw notALimit(text);
    }
    return new LimitRule(
        parts.group(1).strip(),
        new Limit(
            parts.group(2).equals(">"),
            threshold(number, text),
            durations.isEmpty() ? 0 : duration(durations.get(0), text)),
        !insteads.isEmpty(),
        where);
  }

  public LimitRule at(String place) {
    return new LimitRule(channel, limit, instead, place);
  }

  /** As {@link #parse} reads it. */
  @Override
  public String toString() {
    return channel
        + (limit.above() ? ">" : "<")
        + BigDecimal.valueOf(limit.threshold()).stripTrailingZeros().toPlainString()
        + (limit.duration() == 0 ? "" : " for " + Durations.exact(limit.duration()))
        + (instead ? " instead" : "")
        + (where.isEmpty() ? "" : (instead || limit.duration() > 0 ? " @" : "@") + where);
  }

  private static String withoutLastWords(
      String part, List<String> durations, List<String> insteads) {
    String rest = part.strip();
    for (Matcher last = LAST_WORD.matcher(rest); last.find(); last = LAST_WORD.matcher(rest)) {
      if (last.group(1) == null) {
        insteads.add(last.group());
      } else {
        durations.add(last.group(1));
      }
      rest = rest.substring(0, last.start()).strip();
    }
    return rest;
  }

  private static double threshold(String number, String text) {
    try {
      double threshold = new BigDecimal(number).doubleValue();
      if (threshold == 0) {
        return 0;
      } else if (Math.abs(threshold) > LARGEST || Math.abs(threshold) < 1 / LARGEST) {
        throw notALimit(text);
      }
      return threshold;
    } catch (NumberFormatException e) {
      throw notALimit(text);
    }
  }

  private static long duration(String written, String text) {
    long duration = Durations.parse(written).orElse(0);
    if (duration == 0 || duration % SECOND != 0 || duration > LONGEST) {
      throw new InputException(
          "in the limit '"
              + text
              + "', the time must be like 90s, 30min or 2h: whole seconds, and at most 30 days");
    }
    return duration;
  }

  private static InputException notALimit(String text) {
    return new InputException(
        "the limit '"
            + text
            + "' is not like 'temperature<2', 'humidity>90@ZONE' or 'temperature>-15 for 30min'");
  }
}
