package org.motewatch.lab.benchmark;

import static org.motewatch.protocol.time.Micros.HOUR;
import static org.motewatch.protocol.time.Micros.SECOND;

import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.motewatch.gateway.store.Database;
import org.motewatch.gateway.store.Store;
import org.motewatch.gateway.views.Cells;
import org.motewatch.lab.results.Results;
import org.motewatch.profiles.port.Daemons;
import org.motewatch.testbed.generate.Greenhouse;
import org.motewatch.testbed.load.Connections;
import org.motewatch.testbed.load.LoadSite;
import org.motewatch.testbed.load.Rehearsal;
import org.motewatch.testbed.load.StandIn;

/** A gateway of 10,000 nodes comes back from an outage, and takes in their backlogs. */
final class CrowdBenchmarks {
  private static final int NODES = 10_000;
  private static final String HEAP = "256m";
  private static final long PAST = 8 * HOUR;
  private static final int SINGLE_REPORTS = 25;
  private static final int BATCHED_REPORTS = 50;

  /** The site's clock runs fast, so that windows are judged during the load. */
  private static final int SPEED = 30;

  private static final int WANTED_RATE = 50_000;
  private static final int WANTED_FACTOR = 5;
  private static final long PLAIN_LOOP = 2 * SECOND;

  private CrowdBenchmarks() {}

  static void run(Rig rig) throws IOException, InterruptedException {
    long start = Greenhouse.START;
    LoadSite site =
        LoadSite.provision(
            rig.folder(),
            NODES,
            "period = '1min'",
            "clock = { start = " + Cells.time(start) + ", speed = " + SPEED + " }");
    List<StandIn> nodes = site.standIns(start);
    try (Rehearsal past = new Rehearsal(site, nodes, start)) {
      past.runUntil(start + PAST);
      past.stop();
    }
    double plain = plainLoop(rig.folder().resolve("plain.db"));
    rig.row("a plain loop with one commit for each report", rate(plain));

    long first = site.windows().indexAt(start + PAST);
    long back = site.windows().start(first + SINGLE_REPORTS + BATCHED_REPORTS);
    try (Database db = Database.open(site.config().database())) {
      // The fast clock counts from the birth of the database.
      new Store(db).born(Live.now() - (back - start) / SPEED);
    }
    try (Child gateway =
            Live.gateway(rig, site, "-XX:+ExitOnOutOfMemoryError -Xmx" + HEAP)
                .await("fault (silent)");
        Connections connections = new Connections(site.nodePort(), nodes)) {
      rig.row(
          "10,000 nodes: to start, judge 10 hours of silence and shake hands",
          Live.seconds(gateway.seconds()));
      double single = deliver(connections, nodes, first, SINGLE_REPORTS, 1);
      double batched =
          deliver(connections, nodes, first + SINGLE_REPORTS, BATCHED_REPORTS, BATCHED_REPORTS);
      double delivered = gateway.seconds();
      rateRow(rig, "one report in each frame", single, plain);
      rateRow(rig, BATCHED_REPORTS + " reports at a time", batched, plain);
      // The backlog's last report, whose verdict shows that all of it has been judged.
      nodes.get(0).reportImpossibleReading(first + SINGLE_REPORTS + BATCHED_REPORTS - 1);
      connections.drain(node -> {});
      gateway.await("fault (range)");
      rig.row("then, until the backlog is judged", Live.seconds(gateway.seconds() - delivered));
      rig.row(
          "all that in a heap of " + HEAP,
          Results.fixed(gateway.peakMebibytes(), 0) + " MiB resident",
          "it fits",
          true);
    }
  }

  /** Returns the reports a second. Each node sends its next ones once the last are acknowledged. */
  private static double deliver(
      Connections connections, List<StandIn> nodes, long firstWindow, int reports, int atATime)
      throws IOException {
    long recordsBefore = nodes.stream().mapToLong(StandIn::records).sum();
    Map<StandIn, Integer> sent = new HashMap<>();
    long start = Daemons.micros();
    connections.drain(
        node -> {
          int from = sent.getOrDefault(node, 0);
          int to = Math.min(reports, from + atATime);
          for (int report = from; report < to; report++) {
            node.report(firstWindow + report);
          }
          sent.put(node, to);
        });
    return perSecond(nodes.stream().mapToLong(StandIn::records).sum() - recordsBefore, start);
  }

  /** On the gateway's own table, with its own settings, and with nothing to decrypt or judge. */
  private static double plainLoop(Path file) {
    try (Database db = Database.create(file)) {
      long start = Daemons.micros();
      long reports = 0;
      for (; Daemons.micros() - start < PLAIN_LOOP; reports++) {
        db.update("INSERT INTO journal (time, payload) VALUES (?, ?)", reports, new byte[24]);
      }
      return perSecond(reports, start);
    }
  }

  private static void rateRow(Rig rig, String how, double rate, double plain) {
    rig.row(
        how,
        rate(rate) + ", " + Results.fixed(rate / plain, 1) + " times the loop",
        rate(WANTED_RATE) + ", " + WANTED_FACTOR + " times",
        rate >= WANTED_RATE && rate >= WANTED_FACTOR * plain);
  }

  private static double perSecond(long count, long since) {
    return (double) (count * SECOND) / (double) (Daemons.micros() - since);
  }

  private static String rate(double reports) {
    return String.format(Locale.ROOT, "%,.0f a second", reports);
  }
}
