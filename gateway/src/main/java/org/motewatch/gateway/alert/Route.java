package org.motewatch.gateway.alert;

import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.motewatch.gateway.core.news.Verdict;
import org.motewatch.profiles.Section;

/** What an outlet wants to hear of. With neither zones nor nodes, that is the whole site. */
public record Route(Set<Verdict> verdicts, List<String> zones, List<String> nodes) {
  public static final Route EVERYTHING = new Route(Set.of(Verdict.values()), List.of(), List.of());

  /** Takes its own keys of the section. */
  static Route of(Section keys) {
    String verdicts = keys.text("verdicts");
    return new Route(
        Stream.of(Verdict.values())
            .filter(verdict -> verdicts.contains(verdict.toString()))
            .collect(Collectors.toSet()),
        keys.texts("zone"),
        keys.texts("node"));
  }

  /** What concerns no node in particular concerns every zone. A proxy stands for its devices. */
  boolean wants(Set<Verdict> anyOf, List<String> concerned, SiteNodes site) {
    return !Collections.disjoint(verdicts, anyOf)
        && ((zones.isEmpty() && nodes.isEmpty())
            || concerned.isEmpty()
            || concerned.stream()
                .anyMatch(
                    node ->
                        nodes.contains(node)
                            || nodes.contains(site.proxyOf(node))
                            || zones.contains(site.zoneOf(node))));
  }
}
