package org.motewatch.gateway.web;

import static org.motewatch.protocol.time.Micros.DAY;
import static org.motewatch.protocol.time.Micros.NEVER;
import static org.motewatch.protocol.time.Micros.SECOND;

import io.vertx.ext.web.RoutingContext;
import io.vertx.ext.web.handler.HttpException;
import java.lang.ref.SoftReference;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import org.motewatch.gateway.documents.IncidentDocuments;
import org.motewatch.gateway.documents.SeriesDocument;
import org.motewatch.gateway.documents.SiteDocuments;
import org.motewatch.gateway.store.Database;
import org.motewatch.gateway.store.Store;
import org.motewatch.gateway.views.History;
import org.motewatch.gateway.views.IncidentQuery;
import org.motewatch.gateway.views.IncidentState;
import org.motewatch.gateway.views.Json;
import org.motewatch.gateway.views.Moments;
import org.motewatch.gateway.views.NodeState;
import org.motewatch.gateway.views.Overview;
import org.motewatch.profiles.InputException;

/** Answers the API's requests from the history. docs/api.md lists them. One thread calls it. */
final class Api {
  private static final int MOST_INCIDENTS = 10_000;
  private static final int MOST_POINTS = 100_000;
  private static final long PATIENCE_SECONDS = 20;

  private final Database db;
  private final History history;
  private final Gateway gateway;

  /** That of a large site gives way when the heap is short. */
  private SoftReference<@Nullable Overview> cached = new SoftReference<>(null);

  private long latestRevision;

  Api(Database db, History history, Gateway gateway) {
    this.db = db;
    this.history = history;
    this.gateway = gateway;
  }

  /** One view of the page asks several times, and several people may be looking. */
  Overview overview() {
    long revision = db.revision();
    Overview latest = cached.get();
    if (latest == null
        || revision != latestRevision
        || Math.abs(gateway.now() - latest.site().now()) > SECOND) {
      latest = db.read(() -> new Overview(history));
      cached = new SoftReference<>(latest);
      latestRevision = revision;
    }
    return latest;
  }

  /** Does the work of a first request, and keeps nothing of it. */
  String rehearse() {
    return Json.text(new SiteDocuments(db.read(() -> new Overview(history))).site());
  }

  Object site(RoutingContext request) {
    allow(request);
    return new SiteDocuments(overview()).site();
  }

  Object node(RoutingContext request) {
    allow(request);
    Overview overview = overview();
    String name = request.pathParam("name");
    return new SiteDocuments(overview)
        .node(
            overview.nodes().stream()
                .filter(node -> node.name().equals(name))
                .findFirst()
                .or(() -> removedNode(name))
                .orElseThrow(() -> missing("node", name)));
  }

  private Optional<NodeState> removedNode(String name) {
    return db.read(history::removedNodes).stream()
        .filter(node -> node.name().equals(name))
        .findFirst();
  }

  Object series(RoutingContext request) {
    allow(request, "node", "channel", "from", "to", "points");
    String node =
        knownNode(text(request, "node").orElseThrow(() -> new InputException("name a node")));
    String channel =
        text(request, "channel").orElseThrow(() -> new InputException("name a channel"));
    long to = time(request, "to", gateway.now());
    long from = time(request, "from", to - DAY);
    if (from > to) {
      throw new InputException("'from' is after 'to'");
    }
    int points = whole(request, "points", 2_000, MOST_POINTS);
    return db.read(() -> SeriesDocument.of(history, node, channel, from, to, points));
  }

  Object incidents(RoutingContext request) {
    allow(request, "node", "verdict", "open", "from", "to", "offset", "limit");
    String open = text(request, "open").orElse("false");
    if (!open.equals("true") && !open.equals("false")) {
      throw new InputException("'open' must be true or false");
    }
    return IncidentDocuments.list(
        history.incidents(
            new IncidentQuery(
                text(request, "node").map(this::knownNode).orElse(""),
                text(request, "verdict")
                    .map(words -> IncidentQuery.verdictsNamed(List.of(words.split(",", -1))))
                    .orElse(IncidentQuery.ALL.verdicts()),
                open.equals("true"),
                time(request, "from", Long.MIN_VALUE),
                time(request, "to", NEVER),
                whole(request, "offset", 0, Integer.MAX_VALUE),
                whole(request, "limit", 100, MOST_INCIDENTS))));
  }

  Object incident(RoutingContext request) {
    return IncidentDocuments.full(incidentOf(request), history.site().outline().plan());
  }

  Object acknowledge(RoutingContext request) {
    new Store(db).acknowledge(incidentOf(request).id(), gateway.now());
    cached.clear();
    return incident(request);
  }

  Object accept(RoutingContext request) {
    IncidentState incident = incidentOf(request);
    if (incident.canBeAccepted()) {
      if (!gateway
          .acceptNewNormal(incident)
          .thenApply(stored -> true)
          .completeOnTimeout(false, PATIENCE_SECONDS, TimeUnit.SECONDS)
          .join()) {
        throw new HttpException(503, "the gateway has not stored this yet; look again in a moment");
      }
    } else if (incident.accepted() == NEVER) {
      throw new HttpException(
          409,
          "only an offset, a drift, a local event or a doubt that is still open can be a new normal");
    }
    return incident(request);
  }

  private IncidentState incidentOf(RoutingContext request) {
    allow(request);
    String id = request.pathParam("id");
    return Optional.of(id)
        .filter(text -> text.matches("\\d{1,18}"))
        .map(Long::valueOf)
        .flatMap(history::incident)
        .orElseThrow(() -> missing("incident", id));
  }

  private String knownNode(String name) {
    if (!history.hasNode(name)) {
      throw missing("node", name);
    }
    return name;
  }

  /** A misspelt filter would give a wrong answer that looks right. */
  private static void allow(RoutingContext request, String... names) {
    for (String name : request.queryParams().names()) {
      if (!List.of(names).contains(name)) {
        throw new InputException("there is no parameter '" + name + "' here");
      }
    }
  }

  private static Optional<String> text(RoutingContext request, String name) {
    return request.queryParam(name).stream().filter(value -> !value.isEmpty()).findFirst();
  }

  private long time(RoutingContext request, String name, long otherwise) {
    return text(request, name).map(text -> Moments.parse(text, gateway.now())).orElse(otherwise);
  }

  private static int whole(RoutingContext request, String name, int otherwise, int most) {
    String text = text(request, name).orElse(Integer.toString(otherwise));
    if (!text.matches("\\d{1,9}") || Integer.parseInt(text) > most) {
      throw new InputException("'" + name + "' must be a whole number up to " + most);
    }
    return Integer.parseInt(text);
  }

  private static HttpException missing(String sort, String name) {
    return new HttpException(404, "there is no " + sort + " '" + name + "'");
  }
}
