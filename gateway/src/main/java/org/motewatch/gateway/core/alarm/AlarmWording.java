package org.motewatch.gateway.core.alarm;

import java.math.BigDecimal;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.Locale;
import org.motewatch.profiles.Durations;
import org.motewatch.protocol.record.Limit;
import org.motewatch.protocol.time.Micros;

/** The sentences of one channel's alarms. Each value in them is one that the sensor gave. */
record AlarmWording(String channel, String unit, LatestValue latest) {
  private static final DateTimeFormatter CLOCK =
      DateTimeFormatter.ofPattern("HH:mm 'UTC'", Locale.ROOT).withZone(ZoneOffset.UTC);

  String of(AlarmPeriod alarm, boolean suspect) {
    Limit limit = alarm.first().status.limit();
    return channel
        + (limit.above() ? " went above" : " went below")
        + " the limit of "
        + amount(limit.threshold())
        + (limit.duration() > 0 ? " for " + Durations.exact(limit.duration()) : "")
        + (alarm.open
            ? ", to " + amount(alarm.first().first()) + "." + present(alarm)
            : ", at worst to " + amount(alarm.worst()) + ".")
        + (alarm.first().at.mayBeOld()
            ? " The node did not know the time, so this may have begun earlier than is shown."
            : "")
        + (alarm.removed ? " The limit no longer applies; no reading has ended this alarm." : "")
        + (suspect ? " This sensor is suspect, so check the place itself." : "");
  }

  private String present(AlarmPeriod alarm) {
    String worst = amount(alarm.worst());
    if (latest.isLost()) {
      return " The worst reading was " + worst + ", and now the sensor gives none.";
    } else if (latest.isRetained()) {
      return " The last value, "
          + amount(latest.value())
          + ", was kept by the broker, and its age is not known.";
    } else if (latest.at().time() > alarm.start() && !latest.at().mayBeOld()) {
      Limit limit = alarm.first().status.limit();
      // A report's reading comes just before the status that takes it into account.
      worst =
          limit.excess(latest.value()) > limit.excess(alarm.worst())
              ? amount(latest.value())
              : worst;
      return " It read "
          + amount(latest.value())
          + " at "
          + CLOCK.format(Micros.toInstant(latest.at().time()))
          + ", and at worst "
          + worst
          + ".";
    }
    return alarm.worst() == alarm.first().first() ? "" : " The worst reading was " + worst + ".";
  }

  private String amount(double value) {
    return (BigDecimal.valueOf(value).stripTrailingZeros().toPlainString() + " " + unit).strip();
  }
}
