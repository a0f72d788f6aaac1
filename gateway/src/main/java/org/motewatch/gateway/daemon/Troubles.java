package org.motewatch.gateway.daemon;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.motewatch.gateway.store.Store;
import org.motewatch.profiles.port.Trouble;

/** What the running gateway cannot do at present, for the dashboard and for status. */
final class Troubles {
  private static final String NODES = "nodes";

  private final Store store;
  private final Listeners listeners;
  private final Outlets outlets;
  private final Trouble undescribed = new Trouble(NODES);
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
  void store(List<String> undescribedNodes) {
    if (undescribedNodes.isEmpty()) {
      undescribed.clear();
    } else {
      undescribed.report(
          "this database lacks the first records of "
              + String.join(", ", undescribedNodes)
              + "; restart the agent there");
    }
    Map<String, String> troubles = listeners.problems();
    troubles.put(NODES, undescribed.problem());
    outlets.forEachProblem(troubles::put);
    troubles.values().removeIf(String::isEmpty);
    if (!troubles.equals(stored)) {
      store.setTroubles(troubles);
      stored = troubles;
    }
  }
}
