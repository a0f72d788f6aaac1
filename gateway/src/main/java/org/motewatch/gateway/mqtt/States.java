package org.motewatch.gateway.mqtt;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.motewatch.gateway.core.news.Verdict;
import org.motewatch.gateway.documents.IncidentDocuments;
import org.motewatch.gateway.documents.SiteDocuments;
import org.motewatch.gateway.views.Headline;
import org.motewatch.gateway.views.IncidentState;
import org.motewatch.gateway.views.Json;
import org.motewatch.gateway.views.NodeState;
import org.motewatch.gateway.views.Overview;
import org.motewatch.profiles.mqtt.Broker;

/** What the broker is to retain of the site as it stands, by topic. */
final class States {
  private States() {}

  static Map<String, String> of(Overview overview, List<IncidentState> incidents, Topics topics) {
    SiteDocuments documents = new SiteDocuments(overview);
    Map<String, String> states = new LinkedHashMap<>();
    Map<String, @Nullable Object> status = trouble(overview.open());
    status.put("troubles", overview.site().troubles().size());
    if (!overview.site().troubles().isEmpty()) {
      status.put("problem", true);
    }
    states.put(topics.status(), Json.text(status));
    for (NodeState node : overview.nodes()) {
      node.channels()
          .forEach(
              channel ->
                  states.put(
                      topics.channel(node.name(), channel.name()),
                      Json.text(documents.channel(node, channel))));
      Map<String, @Nullable Object> state = trouble(overview.openAt(node));
      state.put("state", overview.stateOf(node));
      state.put("reporting", overview.isReporting(node));
      states.put(topics.state(node.name()), Json.text(state));
      states.put(
          topics.availability(node.name()),
          overview.isAvailable(node) ? Broker.ONLINE : Broker.OFFLINE);
    }
    overview
        .means()
        .forEach(
            mean ->
                states.put(
                    topics.mean(mean.zone(), mean.channel().name()),
                    Json.text(SiteDocuments.mean(mean))));
    incidents.forEach(
        one -> states.put(topics.incident(one.id()), Json.text(IncidentDocuments.brief(one))));
    // Last, so that nobody takes what an earlier run left behind for the present.
    states.put(topics.availability(), Broker.ONLINE);
    return states;
  }

  /** Events and faults are problems, and a doubt is none yet. */
  private static Map<String, @Nullable Object> trouble(List<IncidentState> open) {
    Optional<IncidentState> worst = open.stream().findFirst();
    return Json.object(
        "problem",
            worst
                .map(one -> one.finding().verdict())
                .filter(Set.of(Verdict.EVENT, Verdict.FAULT)::contains)
                .isPresent(),
        "open", open.size(),
        "incident", worst.map(IncidentState::id).orElse(null),
        "title", worst.map(one -> Headline.of(one.finding())).orElse(""));
  }
}
