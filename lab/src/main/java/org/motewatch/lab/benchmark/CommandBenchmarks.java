package org.motewatch.lab.benchmark;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** The commands that need no running gateway, apart from replay. */
final class CommandBenchmarks {
  private static final double PROMPT_SECONDS = 0.4;
  private static final List<String> EXPERIMENTS =
      List.of("field", "heart-rate", "car-crash", "discrimination", "faulty-nodes", "energy");

  private CommandBenchmarks() {}

  static void run(Rig rig) throws IOException, InterruptedException {
    for (String words : List.of("--help", "replay --help")) {
      Cost cost = rig.median(5, rig.motewatch((Object[]) words.split(" ", -1)));
      rig.row(words, cost, PROMPT_SECONDS + " s", cost.seconds() <= PROMPT_SECONDS);
    }
    for (String command : List.of("completion", "rules")) {
      rig.row(command, rig.median(3, rig.motewatch(command)));
    }
    rig.row(
        "example",
        rig.once("", rig.motewatch("example", "--out", rig.folder().resolve("example"))));
    rig.row(
        "doctor, on a board with no devices",
        rig.once("", rig.motewatch("doctor", "--root", rig.folder())));
    try (Child demo = rig.start("", rig.motewatch("demo")).await("fault (")) {
      rig.row("demo, to its first incident", new Cost(demo.seconds(), demo.peakMebibytes()));
    }
    for (int nodes : new int[] {10, 100}) {
      onReadings(rig, nodes);
    }
    for (int nodes : new int[] {50, 5000}) {
      provision(rig, nodes);
    }
    for (String experiment : EXPERIMENTS) {
      rig.row("experiment " + experiment, rig.once("", rig.motewatch("experiment", experiment)));
    }
  }

  private static void onReadings(Rig rig, int nodes) throws IOException, InterruptedException {
    Path site = ReplayBenchmarks.generate(rig.folder(), nodes, 3);
    Path readings = site.resolve("readings.csv");
    Path layout = site.resolve("layout.csv");
    Path run = site.resolve("run");
    Path labels =
        Files.writeString(
            site.resolve("labels.csv"),
            "node,start,end,label\n1,2026-05-05T00:00:00Z,2026-05-05T06:00:00Z,fault\n");
    String size = ", " + nodes + " nodes and 3 days";
    rig.once("", rig.motewatch("replay", readings, "--layout", layout, "--out", run));
    rig.row(
        "score" + size,
        rig.once("", rig.motewatch("score", readings, "--run", run, "--labels", labels)));
    rig.row("plan" + size, rig.once("", rig.motewatch("plan", readings, "--layout", layout)));
    rig.row(
        "experiment pigeonhole" + size,
        rig.once(
            "",
            rig.motewatch(
                "experiment",
                "pigeonhole",
                readings,
                "--layout",
                layout,
                "--out",
                site.resolve("plots"))));
  }

  /** Of a grid so wide that most nodes need relays. */
  private static void provision(Rig rig, int nodes) throws IOException, InterruptedException {
    StringBuilder site =
        new StringBuilder(
            """
        format = 1
        region = "EU868"
        gateway = { x = 0, y = 0 }
        radios.lora = { profile = "rylr998", port = "/dev/serial0" }
        """);
    for (int node = 0; node < nodes; node++) {
      site.append(
          """
          [nodes.n%d]
          x = %d
          y = %d
          sensors = [{ type = "w1", channel = "temperature", path = "/sys/bus/w1/devices/28-*" }]
          """
              .formatted(node, 50 * (1 + node % 70), 50 * (node / 70)));
    }
    Path folder = Files.createDirectory(rig.folder().resolve("site-" + nodes));
    rig.row(
        "provision, " + nodes + " nodes",
        rig.once(
            "", rig.motewatch("provision", Files.writeString(folder.resolve("site.toml"), site))));
  }
}
