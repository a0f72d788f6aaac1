package org.motewatch.gateway.views;

import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import org.motewatch.gateway.core.news.News;

/** What the gateway knows, as it stands now. A replay or the database is behind it. */
public interface History {
  SiteState site();

  /** In the order of the plan. */
  List<NodeState> nodes();

  /** Those that have a history but are no longer part of the site, by name. */
  default List<NodeState> removedNodes() {
    return List.of();
  }

  /** Also one that has been removed. */
  default boolean hasNode(String name) {
    return nodes().stream().anyMatch(node -> node.name().equals(name));
  }

  /** Those that have not been withdrawn, the latest start first. */
  List<IncidentState> incidents(IncidentQuery query);

  /** Also one that has been withdrawn. */
  Optional<IncidentState> incident(long id);

  /** The verdicts on a channel's readings, at least from one time to the other. */
  ChannelVerdicts verdicts(String node, String channel, long from, long to);

  /** Each enclosure that touches this time, in no particular order. */
  void enclosures(
      String node, String channel, long from, long to, Consumer<News.Enclosure> visitor);
}
