package org.motewatch.gateway.core.incident;

import static org.motewatch.protocol.time.Micros.DAY;
import static org.motewatch.protocol.time.Micros.SECOND;

import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.Locale;
import org.motewatch.gateway.core.state.KnownReadings.Reading;
import org.motewatch.gateway.core.state.Series;
import org.motewatch.protocol.record.ChannelInfo;
import org.motewatch.protocol.time.Micros;

/**
 * A channel's values and times as a reason writes them. Each is either what the sensor gave, or
 * follows the word "about".
 */
record Figures(Series series) {
  private static final DateTimeFormatter MINUTES =
      DateTimeFormatter.ofPattern("HH:mm", Locale.ROOT);
  private static final DateTimeFormatter SECONDS =
      DateTimeFormatter.ofPattern("HH:mm:ss", Locale.ROOT);
  private static final DateTimeFormatter MILLISECONDS =
      DateTimeFormatter.ofPattern("HH:mm:ss.SSS", Locale.ROOT);

  /** Only for a value that the sensor gave, or the difference of two. */
  String exact(double value) {
    return withUnit(BigDecimal.valueOf(value));
  }

  String reading(Reading reading) {
    return exact(reading.value()) + " at " + time(reading.time());
  }

  /** To about a tenth of what is notable, since a range says no more. */
  String about(double value) {
    if (!Double.isFinite(value)) {
      return "an unknown amount";
    }
    int decimals =
        (int) Math.min(ChannelInfo.MAX_DECIMALS, Math.ceil(-Math.log10(series.notable() / 5)));
    return "about "
        + withUnit(
            BigDecimal.valueOf(value).setScale(Math.max(0, decimals), RoundingMode.HALF_EVEN));
  }

  String aboutSize(double change) {
    return about(Math.abs(change));
  }

  String aboutTime(long time) {
    return "about " + time(time);
  }

  /**
   * Only for the time of a reading. It is to the minute, unless the node reads so often that this
   * would say little, and has its date if the node has reported on a later day.
   */
  String time(long time) {
    long period = series.node.period;
    OffsetDateTime moment = Micros.toInstant(time).atOffset(ZoneOffset.UTC);
    boolean earlierDay = Math.floorDiv(time, DAY) < Math.floorDiv(series.node.lastReport, DAY);
    return (period < SECOND ? MILLISECONDS : period < 10 * SECOND ? SECONDS : MINUTES)
            .format(moment)
        + " UTC"
        + (earlierDay ? " on " + moment.toLocalDate() : "");
  }

  private String withUnit(BigDecimal value) {
    return (value.stripTrailingZeros().toPlainString() + " " + series.profile.unit()).strip();
  }
}
