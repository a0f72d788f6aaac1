package org.motewatch.gateway.daemon;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.motewatch.gateway.alert.Herald;
import org.motewatch.gateway.alert.Route;
import org.motewatch.gateway.core.news.NodeTrouble;
import org.motewatch.gateway.core.plan.Member;
import org.motewatch.gateway.core.plan.SitePlan;
import org.motewatch.gateway.store.Database;
import org.motewatch.gateway.store.Store;
import org.motewatch.profiles.port.Trouble;

/** What the running gateway cannot do at present, for the dashboard, for status and for alerts. */
final class Troubles {
  private final SitePlan plan;
  private final Map<String, Route> routes;
  private final Store store;
  private final Herald herald;
  private final Listeners listeners;
  private final Outlets outlets;
  private final DiskSpace disk;
  private final boolean hasLimits;
  private final long devicesJoinedBy;
  private final Map<String, Trouble> logs = new HashMap<>();
  private @Nullable Map<String, String> stored;

  Troubles(
      GatewayConfig config,
      Database db,
      Herald herald,
      Listeners listeners,
      Outlets outlets,
      long now) {
    this.plan = config.plan();
    this.routes = config.outlets().routes();
    this.store = new Store(db);
    this.herald = herald;
    this.listeners = listeners;
    this.outlets = outlets;
    this.disk = new DiskSpace(config.database());
    this.hasLimits = plan.settings().filter(known -> known.limits().isEmpty()).isEmpty();
    this.devicesJoinedBy = now + 2 * plan.windows().length();
  }

  /** Stores them if they have changed, and has their alerts queued. */
  void update(List<NodeTrouble> ofCore, String ofDatabase, long now) {
    update(ofCore, List.of(), ofDatabase, now);
  }

  /** A database that takes nothing is told at once, since no silence is noticed meanwhile. */
  void updateUnstored(List<NodeTrouble> ofCore, String ofDatabase, long now) {
    update(ofCore, List.of(new NodeTrouble("database", ofDatabase, List.of(), hasLimits)), "", now);
  }

  private void update(
      List<NodeTrouble> ofCore, List<NodeTrouble> logged, String ofDatabase, long now) {
    List<NodeTrouble> ofNodes = new ArrayList<>(ofCore);
    if (now >= devicesJoinedBy) {
      ofNodes.addAll(routesToNobody());
    }
    log(ofNodes);
    ofNodes.addAll(logged);
    List<NodeTrouble> own = own(ofDatabase);
    Map<String, String> problems = new TreeMap<>();
    Stream.concat(ofNodes.stream(), own.stream())
        .forEach(one -> problems.put(one.subject(), one.problem()));
    if (!problems.equals(stored)) {
      store.setTroubles(problems);
      stored = problems;
    }
    herald.tellTroubles(ofNodes, own, now);
  }

  /** Those of the gateway's own parts, each of which logs its own. */
  private List<NodeTrouble> own(String ofDatabase) {
    List<NodeTrouble> own = new ArrayList<>();
    listeners
        .problems()
        .forEach(
            (radio, problem) -> own.add(new NodeTrouble(radio, problem, List.of(), hasLimits)));
    outlets
        .problems()
        .forEach((outlet, problem) -> own.add(new NodeTrouble(outlet, problem, List.of(), false)));
    own.add(new NodeTrouble("database", ofDatabase, List.of(), false));
    own.add(new NodeTrouble(DiskSpace.SUBJECT, disk.problem(), List.of(), false));
    own.removeIf(one -> one.problem().isEmpty());
    return own;
  }

  /** Provisioning cannot check the names of a proxy's devices. */
  private List<NodeTrouble> routesToNobody() {
    if (routes.values().stream().allMatch(route -> route.nodes().isEmpty())) {
      return List.of();
    }
    Set<String> known = store.members(plan).stream().map(Member::name).collect(Collectors.toSet());
    List<NodeTrouble> troubles = new ArrayList<>();
    routes.forEach(
        (outlet, route) -> {
          List<String> unknown =
              route.nodes().stream().filter(one -> !known.contains(one)).toList();
          if (!unknown.isEmpty()) {
            troubles.add(
                new NodeTrouble(
                    "the nodes of " + outlet,
                    "no node or device so far is called '"
                        + String.join("' or '", unknown)
                        + "', so no alert of it is sent there; check the name in the site file",
                    List.of(),
                    hasLimits));
          }
        });
    return troubles;
  }

  private void log(List<NodeTrouble> present) {
    Set<String> subjects = present.stream().map(NodeTrouble::subject).collect(Collectors.toSet());
    present.forEach(one -> logs.computeIfAbsent(one.subject(), Trouble::new).report(one.problem()));
    logs.forEach(
        (subject, log) -> {
          if (!subjects.contains(subject)) {
            log.clear();
          }
        });
  }
}
