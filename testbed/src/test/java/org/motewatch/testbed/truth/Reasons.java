package org.motewatch.testbed.truth;

import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.motewatch.gateway.core.news.Finding;
import org.motewatch.gateway.core.news.Kind;
import org.motewatch.gateway.core.news.News;

/** Holds every version of every reason against the input, clause by clause. */
final class Reasons {
  private static final Pattern FIGURE = Pattern.compile("\\b[0-9]");

  private final List<String> untrue = new ArrayList<>();
  private final Map<Clause, Integer> checked = new EnumMap<>(Clause.class);

  Reasons(Played played) {
    Map<Long, String> said = new HashMap<>();
    long now = 0;
    for (News news : played.news()) {
      if (news instanceof News.Arrival arrival) {
        now = Math.max(now, arrival.time());
      } else if (news instanceof News.Incident incident) {
        Finding finding = incident.finding();
        String before = said.put(incident.id(), finding.reason());
        // A remark may be added long afterwards.
        boolean isNew = before == null || !finding.reason().startsWith(before);
        if (isNew && finding.kind() != Kind.SILENT) {
          check(finding, played, Math.max(now, incident.decided()));
        }
      }
    }
  }

  /** Each reason with a clause that the input denies, or with a figure that no clause checks. */
  List<String> untrue() {
    return untrue;
  }

  /** How often each clause was met. */
  Map<Clause, Integer> checked() {
    return checked;
  }

  private void check(Finding finding, Played played, long now) {
    StringBuilder rest = new StringBuilder(finding.reason());
    for (Clause clause : Clause.values()) {
      Matcher words = clause.pattern.matcher(finding.reason());
      if (words.find()) {
        checked.merge(clause, 1, Integer::sum);
        if (finding.nodes().stream()
            .noneMatch(node -> clause.holds(new Claim(played, finding, node, words, now)))) {
          untrue.add(clause + " at " + finding.nodes() + ": " + finding.reason());
        }
        rest.replace(words.start(), words.end(), " ".repeat(words.end() - words.start()));
      }
    }
    // A channel's name may hold a digit, but does not start with one.
    if (FIGURE.matcher(rest).find()) {
      untrue.add("unchecked: " + finding.reason());
    }
  }
}
