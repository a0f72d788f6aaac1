package org.motewatch.gateway.daemon;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.motewatch.gateway.core.news.NodeTrouble;
import org.motewatch.gateway.store.Store;
import org.motewatch.profiles.port.Trouble;

/** What the running gateway cannot do at present, for the dashboard and for status. */
final class Troubles {

  private final Store store;
  private final Listeners listeners;
  private final Outlets outlets;
  private final Map<String, Trouble> ofNodes = new HashMap<>();
  private @Nullable Map<String, String> stored;

  Troubles(Store store, Listeners listeners, Outlets outlets) {
    this.store = store;
    this.listeners = listeners;
    this.outlets = outlets;
  }

  Optional<String> illness() {
    return listeners.problems().containsValue("")
        ? Optional.empty()
        : Optional.of("no radio works");
  }

  /** Writes only if they have changed. */
  void store(List<NodeTrouble> present) {
    Map<String, String> troubles = listeners.problems();
    for (NodeTrouble one : present) {
      ofNodes.computeIfAbsent(one.subject(), Trouble::new).report(one.problem());
      troubles.put(one.subject(), one.problem());
    }
    ofNodes.forEach(
        (subject, trouble) -> {
          if (!troubles.containsKey(subject)) {
            trouble.clear();
          }
        });
    outlets.forEachProblem(troubles::put);
    troubles.values().removeIf(String::isEmpty);
    if (!troubles.equals(stored)) {
      store.setTroubles(troubles);
      stored = troubles;
    }
  }
}
