package org.motewatch.testbed.ordeal;

import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.motewatch.gateway.core.news.Finding;
import org.motewatch.gateway.core.news.Kind;
import org.motewatch.gateway.core.news.News;

/** Each last reading, and each value in an alarm's sentence, is one that the sensor gave. */
final class ValueCheck {
  private static final Pattern QUOTED = Pattern.compile("(?<!limit of )(?<= )(-?[\\d.]+) C");

  private final Ordeal ordeal;

  ValueCheck(Ordeal ordeal) {
    this.ordeal = ordeal;
  }

  void check() {
    TimeCheck times = new TimeCheck(ordeal);
    Set<List<Object>> read = new HashSet<>();
    ordeal.lives.forEach(
        life ->
            life.samples.forEach(
                sample -> read.add(List.of(Site.nameOf(life.node), sample.values()[0] + 0.0))));
    for (News item : ordeal.gateway.news) {
      if (item instanceof News.Reading reading
          && !times.wasRead(reading.node(), reading.channel(), reading.time(), reading.value())) {
        ordeal.broken(Promise.NOTHING_INVENTED, "no sensor gave %s", reading);
      } else if (item instanceof News.Incident incident
          && incident.finding().kind() == Kind.LIMIT) {
        Finding alarm = incident.finding();
        for (Matcher value = QUOTED.matcher(alarm.reason()); value.find(); ) {
          if (!read.contains(List.of(alarm.nodes().get(0), Double.valueOf(value.group(1))))) {
            ordeal.broken(Promise.NOTHING_INVENTED, "%s was never read: %s", value.group(), alarm);
          }
        }
      }
    }
  }
}
