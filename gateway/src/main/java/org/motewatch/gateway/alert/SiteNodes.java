package org.motewatch.gateway.alert;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.motewatch.gateway.core.news.Finding;
import org.motewatch.gateway.core.news.Kind;
import org.motewatch.gateway.core.plan.Member;
import org.motewatch.gateway.core.plan.Proxy;
import org.motewatch.gateway.core.plan.SitePlan;
import org.motewatch.gateway.store.Database;
import org.motewatch.gateway.store.Store;
import org.motewatch.gateway.views.IncidentState;

/** The zones and limits of the nodes and devices, by their names. */
final class SiteNodes {
  private final Store store;
  private final SitePlan plan;
  private final Map<String, Member> members = new HashMap<>();
  private boolean isCurrent;

  SiteNodes(Database db, SitePlan plan) {
    this.store = new Store(db);
    this.plan = plan;
  }

  /** Devices may have joined since they were last read. */
  void forget() {
    isCurrent &= plan.proxies().isEmpty();
  }

  /** Empty if it has none. A device that the site file does not list is in its proxy's zone. */
  String zoneOf(String node) {
    Optional<Proxy> proxy = proxy(node);
    return proxy
        .map(one -> one.placed().get(node))
        .or(() -> member(proxy.map(Proxy::name).orElse(node)))
        .map(Member::zone)
        .orElse("");
  }

  /** The name of a device's proxy; any other node's own. */
  String proxyOf(String node) {
    return proxy(node).map(Proxy::name).orElse(node);
  }

  /** Whether it is an open limit, or a silence during which a limit cannot fire. */
  boolean isAlarm(IncidentState incident) {
    Finding finding = incident.finding();
    return incident.isOpen()
        && (finding.kind() == Kind.LIMIT || (finding.kind() == Kind.SILENT && hasLimit(finding)));
  }

  private boolean hasLimit(Finding finding) {
    return finding.nodes().stream()
        .flatMap(node -> member(node).stream())
        .anyMatch(node -> hasLimit(node, finding.channels()));
  }

  /** A node that has never been heard has no channels yet, so any limit of its place counts. */
  private boolean hasLimit(Member node, List<String> channels) {
    return channels.isEmpty()
        ? plan.settings()
            .filter(all -> !all.limits().ofNode(node.name(), node.zone()).isEmpty())
            .isPresent()
        : channels.stream().anyMatch(one -> !plan.limitsOf(node.id(), node.name(), one).isEmpty());
  }

  private Optional<Proxy> proxy(String name) {
    Optional<Integer> parent =
        member(name).filter(one -> plan.isDevice(one.id())).map(Member::parent);
    return plan.proxies().stream()
        .filter(one -> one.placed().containsKey(name) || parent.equals(Optional.of(one.node())))
        .findFirst();
  }

  private Optional<Member> member(String name) {
    if (!isCurrent) {
      members.clear();
      store.members(plan).forEach(member -> members.put(member.name(), member));
      isCurrent = true;
    }
    return Optional.ofNullable(members.get(name));
  }
}
