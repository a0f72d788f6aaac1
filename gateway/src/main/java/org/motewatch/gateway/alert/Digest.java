package org.motewatch.gateway.alert;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.motewatch.gateway.views.Json;

/** Makes one alert of several, for an outlet that takes only so many messages. */
final class Digest {
  private Digest() {}

  /**
   * It has the last word on each incident, the most urgent first. So an all-clear never stands
   * above an alarm, nor an alarm in place of its end.
   */
  static String of(List<String> alerts) {
    List<Map<String, Object>> words =
        new ArrayList<>(alerts.stream().map(Json::parseObject).toList());
    Collections.reverse(words);
    Set<Object> seen = new HashSet<>();
    words.removeIf(word -> !seen.add(topic(word)));
    words.sort(
        Comparator.comparingInt(
            word -> word.get("priority") instanceof Number priority ? -priority.intValue() : 0));
    List<Object> incidents = new ArrayList<>();
    for (Map<String, Object> word : words) {
      incidents.add(word.get("incident"));
      if (word.get("others") instanceof List<?> others) {
        incidents.addAll(others);
      }
    }
    Map<String, Object> digest = words.get(0);
    if (words.size() > 1) {
      digest.put(
          "message",
          Alerts.lines(
              words.stream().map(word -> word.get("title") + ". " + word.get("message")).toList()));
      digest.put("title", digest.get("title") + ", and " + (words.size() - 1) + " more");
      digest.put("count", incidents.size());
      digest.put("others", incidents.stream().skip(1).limit(Alerts.MOST_OTHERS).toList());
    }
    return Json.text(digest);
  }

  /** Troubles have no ids, and an alert that stands for several must not be lost for one's sake. */
  private static List<String> topic(Map<String, Object> word) {
    Map<?, ?> incident = word.get("incident") instanceof Map<?, ?> map ? map : Map.of();
    String id = String.valueOf(incident.get("id"));
    return List.of(
        id.equals("0") ? String.valueOf(incident.get("reason")) : id,
        String.valueOf(word.get("others")));
  }
}
