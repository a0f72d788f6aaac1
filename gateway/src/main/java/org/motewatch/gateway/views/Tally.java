package org.motewatch.gateway.views;

import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.StringJoiner;
import org.motewatch.gateway.core.news.Kind;
import org.motewatch.gateway.core.news.News;
import org.motewatch.gateway.core.news.Verdict;

/** Says in a few words what was found. */
public final class Tally {
  private Tally() {}

  /** Such as "3 faults (2 spike, 1 stuck), 1 event (1 shared)". */
  public static String of(List<News.Incident> incidents) {
    List<String> parts = new ArrayList<>();
    for (Verdict verdict : Verdict.values()) {
      Map<Kind, Integer> kinds = new EnumMap<>(Kind.class);
      incidents.stream()
          .map(News.Incident::finding)
          .filter(finding -> finding.verdict() == verdict)
          .forEach(finding -> kinds.merge(finding.kind(), 1, Integer::sum));
      int total = kinds.values().stream().mapToInt(Integer::intValue).sum();
      StringJoiner detail = new StringJoiner(", ", " (", ")").setEmptyValue("");
      kinds.remove(Kind.NONE);
      kinds.forEach((kind, count) -> detail.add(count + " " + kind));
      if (total > 0) {
        parts.add(
            (verdict == Verdict.DOUBTFUL ? total + " doubtful" : count(total, verdict.toString()))
                + detail);
      }
    }
    return parts.isEmpty() ? "nothing unusual" : String.join(", ", parts);
  }

  public static String count(long count, String noun) {
    return String.format(Locale.ROOT, "%,d %s%s", count, noun, count == 1 ? "" : "s");
  }
}
