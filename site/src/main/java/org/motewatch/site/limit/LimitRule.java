package org.motewatch.site.limit;

import java.math.BigDecimal;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.motewatch.profiles.InputException;
import org.motewatch.protocol.record.Limit;

/**
 * A limit on one channel.
 *
 * @param where a node or a zone; empty for the whole site
 */
public record LimitRule(String channel, Limit limit, String where) {
  private static final Pattern SYNTAX = Pattern.compile("(.+?)([<>])([^<>@]+)(?:@(.+))?");
  private static final double LARGEST = 1e12;

  /** Reads {@code temperature<2}, or {@code temperature>35@greenhouse} for one zone or node. */
  public static LimitRule parse(String text) {
    Matcher parts = SYNTAX.matcher(text);
    try {
      double threshold =
          parts.matches() ? new BigDecimal(parts.group(3).strip()).doubleValue() : Double.NaN;
      if (Math.abs(threshold) <= LARGEST
          && (threshold == 0 || Math.abs(threshold) >= 1 / LARGEST)) {
        return new LimitRule(
            parts.group(1).strip(),
            new Limit(parts.group(2).equals(">"), threshold),
            Objects.requireNonNullElse(parts.group(4), "").strip());
      }
      throw notALimit(text);
    } catch (NumberFormatException e) {
      throw notALimit(text);
    }
  }

  public boolean appliesTo(String node, String zone) {
    return where.isEmpty() || where.equals(node) || where.equals(zone);
  }

  private static InputException notALimit(String text) {
    return new InputException(
        "the limit '" + text + "' is not like 'temperature<2' or 'humidity>90@ZONE'");
  }
}
