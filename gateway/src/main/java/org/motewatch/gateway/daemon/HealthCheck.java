package org.motewatch.gateway.daemon;

import static org.motewatch.protocol.time.Micros.MINUTE;

import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.motewatch.gateway.core.plan.SitePlan;
import org.motewatch.gateway.core.state.WatchedNode;
import org.motewatch.gateway.store.Database;
import org.motewatch.gateway.store.Deliveries;
import org.motewatch.gateway.store.Store;

/** Whether an alarm would get from a sensor to its owner. */
final class HealthCheck {
  private static final long LONGEST_WAIT = 2 * MINUTE;

  private final Store store;
  private final Deliveries deliveries;
  private final Set<String> outlets;
  private final long firstHeardBy;

  /** Some node is known to be in time until then. Asking costs milliseconds on a large site. */
  private long inTimeUntil = Long.MIN_VALUE;

  HealthCheck(Database db, SitePlan plan, Set<String> outlets, long now) {
    this.store = new Store(db);
    this.deliveries = new Deliveries(db);
    this.outlets = outlets;
    this.firstHeardBy = now + WatchedNode.patience(plan.heartbeat(), 0, plan.windows());
  }

  /**
   * Why it would not; empty if it would.
   *
   * @param radios the problem of each, which is empty for one that works
   * @param failing the outlets that have a trouble
   */
  Optional<String> illness(Map<String, String> radios, Set<String> failing, long now) {
    if (!radios.containsValue("")) {
      return Optional.of("no radio works");
    } else if (areAllOverdue(now)) {
      return Optional.of("no node is reporting");
    }
    // An outlet that works may hold a reminder back to save messages.
    return deliveries.withAlarmsUntakenSince(now - LONGEST_WAIT).stream()
        .filter(outlet -> failing.contains(outlet) || !outlets.contains(outlet))
        .findAny()
        .map(any -> "an alarm is waiting, and no outlet takes it");
  }

  private boolean areAllOverdue(long now) {
    if (now > inTimeUntil) {
      inTimeUntil = Math.min(now + MINUTE, store.allOverdueAt().orElse(firstHeardBy));
    }
    return now > inTimeUntil;
  }
}
