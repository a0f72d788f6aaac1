package org.motewatch.lab.benchmark;

import static org.motewatch.protocol.time.Micros.MILLISECOND;
import static org.motewatch.protocol.time.Micros.SECOND;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.commons.math3.stat.descriptive.DescriptiveStatistics;
import org.motewatch.gateway.views.Json;
import org.motewatch.protocol.time.Windows;
import org.motewatch.testbed.load.Connections;
import org.motewatch.testbed.load.LoadSite;
import org.motewatch.testbed.load.StandIn;

/** How long an incident takes to reach a subscriber, while 1,000 nodes go on reporting. */
final class AlertBenchmarks {
  private static final int NODES = 1000;
  private static final int QUIET_WINDOWS = 20;
  private static final int TIMED_WINDOWS = 100;

  /** Of each sort. No node has two, since a second might be held back as flapping. */
  private static final int INCIDENTS_A_WINDOW = 4;

  private static final double WANTED_MILLIS = 100;

  private final Windows windows;
  private final List<StandIn> nodes;
  private final Connections connections;
  private final Random random = new Random(1);

  /** By node, the time from which its incident is timed. */
  private final Map<String, Long> crossings = new HashMap<>();

  private final Map<String, Long> deadlines = new HashMap<>();

  private AlertBenchmarks(Windows windows, List<StandIn> nodes, Connections connections) {
    this.windows = windows;
    this.nodes = nodes;
    this.connections = connections;
  }

  static void run(Rig rig) throws IOException, InterruptedException {
    Optional<Path> program = Mosquitto.find();
    if (program.isEmpty()) {
      rig.row("incidents on MQTT", "needs Mosquitto");
      return;
    }
    try (Mosquitto broker = new Mosquitto(rig, program.get())) {
      LoadSite site =
          LoadSite.provision(
              rig.folder(), NODES, "name = 'site'", "period = '40ms'", broker.setting());
      Map<String, Long> arrivals = new ConcurrentHashMap<>();
      broker.subscribe("motewatch/site/alerts", alert -> note(alert, Live.now(), arrivals));
      List<StandIn> nodes = site.standIns(Live.now());
      try (Child gateway = Live.gateway(rig, site, "");
          Connections connections = new Connections(site.nodePort(), nodes)) {
        AlertBenchmarks load = new AlertBenchmarks(site.windows(), nodes, connections);
        load.play();
        row(rig, "from a limit crossing's sending", load.crossings, arrivals);
        row(rig, "from a window's deadline", load.deadlines, arrivals);
        rig.row("that gateway", Live.resident(gateway));
      }
    }
  }

  private void play() throws IOException {
    List<StandIn> shuffled = new ArrayList<>(nodes);
    Collections.shuffle(shuffled, random);
    Iterator<StandIn> unharmed = shuffled.iterator();
    long first = windows.indexAt(Live.now());
    for (long window = first; window < first + QUIET_WINDOWS + TIMED_WINDOWS; window++) {
      serveUntil(windows.end(window));
      int incidents = window < first + QUIET_WINDOWS ? 0 : INCIDENTS_A_WINDOW;
      for (int i = 0; i < incidents; i++) {
        StandIn node = unharmed.next();
        node.reportImpossibleReading(window);
        connections.send(node);
        deadlines.put(node.name(), windows.deadline(window));
      }
      for (StandIn node : nodes) {
        if (node.isDue(window)) {
          node.report(window);
          connections.send(node);
        }
      }
      // At any moment of the window, so that some meet the reports and some the judging.
      for (long offset : random.longs(incidents, 0, windows.length()).sorted().toArray()) {
        serveUntil(windows.end(window) + offset);
        StandIn node = unharmed.next();
        crossings.put(node.name(), Live.now());
        node.crossLimit(Live.now());
        connections.send(node);
      }
    }
    serveUntil(Live.now() + 2 * SECOND);
  }

  private void serveUntil(long time) throws IOException {
    for (long left; (left = time - Live.now()) > 0; ) {
      connections.serve(Math.min(left, 20 * MILLISECOND));
    }
  }

  private static void note(String alert, long time, Map<String, Long> arrivals) {
    if (Json.parseObject(alert).get("incident") instanceof Map<?, ?> incident
        && List.of("limit", "range").contains(incident.get("kind"))
        && incident.get("nodes") instanceof List<?> names) {
      arrivals.putIfAbsent(String.valueOf(names.get(0)), time);
    }
  }

  private static void row(
      Rig rig, String from, Map<String, Long> starts, Map<String, Long> arrivals)
      throws IOException {
    DescriptiveStatistics millis = new DescriptiveStatistics();
    for (Map.Entry<String, Long> start : starts.entrySet()) {
      Long arrival = arrivals.get(start.getKey());
      if (arrival == null) {
        throw new IOException(
            "the incident of node " + start.getKey() + " has not reached the broker");
      }
      millis.addValue((double) (arrival - start.getValue()) / (double) MILLISECOND);
    }
    rig.row(
        from + " to MQTT, 1,000 nodes",
        String.format(
            Locale.ROOT,
            "%.0f ms at the 99th percentile, %.0f at the median",
            millis.getPercentile(99),
            millis.getPercentile(50)),
        "100 ms",
        millis.getPercentile(99) < WANTED_MILLIS);
  }
}
