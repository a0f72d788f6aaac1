package org.motewatch.lab.benchmark;

import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.StringJoiner;
import org.apache.commons.math3.stat.descriptive.DescriptiveStatistics;
import org.motewatch.gateway.store.Database;
import org.motewatch.lab.results.Results;
import org.motewatch.testbed.load.Connections;
import org.motewatch.testbed.load.LoadSite;
import org.motewatch.testbed.load.StandIn;

/**
 * A gateway with a year of history: its restart, its memory, its API and the commands beside it.
 */
final class GatewayBenchmarks {
  private static final int SMALL = 50;
  private static final int LARGE = 1000;
  private static final double WANTED_RESTART_SECONDS = 3;
  private static final double WANTED_MEBIBYTES = 128e6 / (1 << 20);
  private static final double WANTED_STATUS_SECONDS = 0.4;
  private static final int REQUESTS = 5;

  private static final List<String> ROUTES =
      List.of(
          "GET /",
          "GET /healthz",
          "GET /metrics",
          "GET /api/site",
          "GET /api/nodes/7",
          "GET /api/series?node=7&channel=temperature",
          "GET /api/series?node=7&channel=temperature&from=365d",
          "GET /api/incidents",
          "GET /api/incidents?node=7",
          "GET /api/incidents/ID",
          "POST /api/incidents/ID/acknowledge",
          "POST /api/incidents/ID/accept");

  private final Rig rig;
  private final HttpClient client =
      HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();

  /** By what was timed: the figure for each size of site. */
  private final Map<String, StringJoiner> figures = new LinkedHashMap<>();

  private GatewayBenchmarks(Rig rig) {
    this.rig = rig;
  }

  static void run(Rig rig) throws IOException, InterruptedException {
    HttpServer webhook =
        HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    webhook.createContext(
        "/",
        exchange -> {
          try (exchange) {
            exchange.sendResponseHeaders(204, -1);
          }
        });
    webhook.start();
    Optional<Path> program = Mosquitto.find();
    try (Mosquitto broker = program.isPresent() ? new Mosquitto(rig, program.get()) : null) {
      GatewayBenchmarks benchmarks = new GatewayBenchmarks(rig);
      for (int nodes : new int[] {SMALL, LARGE}) {
        benchmarks.measure(
            LoadSite.provision(
                rig.folder().resolve(nodes + " nodes"),
                nodes,
                "name = 'site'",
                "gateway = { database_megabytes = 4096, retention_days = 400 }",
                "webhooks.phone.url = 'http://127.0.0.1:" + webhook.getAddress().getPort() + "'",
                broker == null ? "" : broker.setting()));
      }
      benchmarks.figures.forEach((what, both) -> rig.row(what + ", 50 and 1,000 nodes", both));
    } finally {
      webhook.stop(0);
    }
  }

  private void measure(LoadSite site) throws IOException, InterruptedException {
    List<StandIn> nodes = MadeUpYear.write(site);
    note("the database of a year", Files.size(site.config().database()) / 1_000_000 + " MB");
    try (Child gateway = Live.gateway(rig, site, "")) {
      double restart = gateway.seconds();
      try (Connections connections = new Connections(site.nodePort(), nodes)) {
        nodes.get(0).crossLimit(Live.now());
        connections.drain(node -> {});
        timeRoutes(site);
        Cost status = rig.median(5, rig.motewatch("status", site.gatewayFile()));
        double peak = gateway.peakMebibytes();
        String large = ", 1,000 nodes";
        if (nodes.size() == SMALL) {
          rig.row(
              "restart after a power cut, 50 nodes",
              Live.seconds(restart),
              "3 s",
              restart <= WANTED_RESTART_SECONDS);
          rig.row(
              "the gateway with all outlets, 50 nodes",
              Live.resident(gateway),
              "122 MiB (128 MB)",
              peak <= WANTED_MEBIBYTES);
          rig.row("status, 50 nodes", status, "0.4 s", status.seconds() <= WANTED_STATUS_SECONDS);
        } else {
          rig.row("restart after a power cut" + large, Live.seconds(restart));
          rig.row("the gateway with all outlets" + large, Live.resident(gateway));
          rig.row("status" + large, status);
        }
        timeCommands(site);
      }
    }
  }

  /** Each request is about another open incident, since each can be accepted only once. */
  private void timeRoutes(LoadSite site) throws IOException, InterruptedException {
    List<Long> open;
    try (Database db = Database.open(site.config().database())) {
      open =
          db.list(
              "SELECT id FROM incidents WHERE id >= ? AND stage = 'open'",
              row -> row.getLong(1),
              MadeUpYear.FIRST_INCIDENT);
    }
    for (String route : ROUTES) {
      DescriptiveStatistics millis = new DescriptiveStatistics();
      for (int i = 0;
          i < (route.startsWith("POST") ? Math.min(REQUESTS, open.size()) : REQUESTS);
          i++) {
        String[] words = route.replace("ID", open.get(i % open.size()).toString()).split(" ", 2);
        HttpRequest request =
            HttpRequest.newBuilder(URI.create("http://127.0.0.1:" + site.httpPort() + words[1]))
                .header("Content-Type", "application/json")
                .method(words[0], HttpRequest.BodyPublishers.noBody())
                .build();
        long start = System.nanoTime();
        HttpResponse<String> response = client.send(request, HttpResponse.BodyHandlers.ofString());
        millis.addValue((double) (System.nanoTime() - start) / 1e6);
        if (response.statusCode() != 200) {
          throw new IOException(route + " answers " + response.body());
        }
      }
      note(route, Results.fixed(millis.getPercentile(50), 0) + " ms");
    }
  }

  private void timeCommands(LoadSite site) throws IOException, InterruptedException {
    Path file = site.gatewayFile();
    Path out = site.folder().resolveSibling("out");
    time("incidents --open", "incidents", file, "--open");
    time("alert test", "alert", "test", file);
    time("export of one node", "export", file, "--node", "7", "--out", out);
    time("backup", "backup", file, "--out", out);
  }

  private void time(String what, Object... arguments) throws IOException, InterruptedException {
    note(what, Live.seconds(rig.once("", rig.motewatch(arguments)).seconds()));
  }

  private void note(String what, String figure) {
    figures.computeIfAbsent(what, any -> new StringJoiner(" and ")).add(figure);
  }
}
