package org.motewatch.gateway.alert;

import static org.motewatch.protocol.time.Micros.MINUTE;
import static org.motewatch.protocol.time.Micros.NEVER;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.motewatch.gateway.StoredSite;
import org.motewatch.gateway.core.news.Finding;
import org.motewatch.gateway.core.news.Kind;
import org.motewatch.gateway.core.news.News;
import org.motewatch.gateway.core.news.NodeTrouble;
import org.motewatch.gateway.core.news.Verdict;
import org.motewatch.gateway.core.plan.LimitRule;
import org.motewatch.gateway.core.plan.Limits;
import org.motewatch.gateway.core.plan.Member;
import org.motewatch.gateway.core.plan.SitePlan;
import org.motewatch.gateway.store.AlertQueue;
import org.motewatch.gateway.store.Deliveries;
import org.motewatch.gateway.store.OutletBook;
import org.motewatch.gateway.views.Json;

/** A real database with its alerts. The node "freezer" has a limit, and "shed" has none. */
final class AlertedSite implements AutoCloseable {
  private static final SitePlan BARN = StoredSite.OUTLINE.plan();

  static final SitePlan PLAN =
      new SitePlan(
              List.of(
                  new Member(1, "freezer", 0, 0, "kitchen", 0),
                  new Member(2, "shed", 5, 0, "garden", 0)),
              BARN.scheme(),
              BARN.windows(),
              BARN.theta(),
              BARN.heartbeat(),
              BARN.channels(),
              BARN.reasoning())
          .with(
              new Limits(
                  List.of(),
                  Map.of("kitchen", List.of(LimitRule.parse("temperature>-15"))),
                  Map.of()),
              any -> MINUTE);

  final StoredSite stored;
  Herald herald;

  /** With the outlet "phone", which wants everything. */
  AlertedSite(Path folder) {
    stored = new StoredSite(folder);
    herald = heraldFor(Map.of("phone", Route.EVERYTHING));
    restart(Map.of("phone", Route.EVERYTHING));
  }

  /** Each outlet's address is its name, unless it is written as NAME@ADDRESS. */
  void restart(Map<String, Route> outlets) {
    Map<String, Route> routes = new TreeMap<>();
    Map<String, String> fingerprints = new TreeMap<>();
    outlets.forEach(
        (outlet, route) -> {
          String[] parts = outlet.split("@", -1);
          routes.put(parts[0], route);
          fingerprints.put(parts[0], parts[parts.length - 1]);
        });
    new OutletBook(stored.db).handOver(fingerprints);
    herald = heraldFor(routes);
  }

  static News.Incident alarm(long id, String node, long end, String reason) {
    return new News.Incident(
        id,
        0,
        new Finding(
            Verdict.EVENT, Kind.LIMIT, List.of(node), List.of("temperature"), 0, end, 1, reason));
  }

  static News.Incident alarm(long id, String node) {
    return alarm(id, node, NEVER, "It is too warm.");
  }

  static News.Incident ended(long id, String node) {
    return alarm(id, node, 1, "It was too warm.");
  }

  void at(long time, News... news) {
    stored.now = time;
    if (news.length > 0) {
      stored.publish(news);
    }
    herald.tell(time);
  }

  void troublesAt(long time, NodeTrouble... ofNodes) {
    herald.tellTroubles(List.of(ofNodes), List.of(), time);
  }

  /** Takes what waits, as an event and the incident's id. */
  List<String> taken(String outlet) {
    return bodies(outlet).stream()
        .map(alert -> alert.get("event") + " " + ((Map<?, ?>) alert.get("incident")).get("id"))
        .toList();
  }

  List<Map<String, Object>> bodies(String outlet) {
    AlertQueue queue = new Deliveries(stored.db).of(outlet);
    List<AlertQueue.Delivery> waiting = queue.next(0, Integer.MAX_VALUE);
    queue.done(waiting);
    return waiting.stream().map(one -> Json.parseObject(one.body())).toList();
  }

  @Override
  public void close() {
    stored.close();
  }

  private Herald heraldFor(Map<String, Route> routes) {
    return new Herald(stored.db, new Alerts("barn", ""), routes, 15 * MINUTE, PLAN);
  }
}
