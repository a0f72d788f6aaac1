package org.motewatch.lab.benchmark;

import static org.motewatch.protocol.time.Micros.DAY;
import static org.motewatch.protocol.time.Micros.SECOND;

import java.io.BufferedReader;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.stream.Collectors;
import org.motewatch.lab.results.Results;
import org.motewatch.testbed.generate.Greenhouse;

/** How replay compares with its peers, and how it grows with its input. */
final class ReplayBenchmarks {
  private static final int RUNS = 7;
  private static final int SHUFFLING_PASSES = 10;
  private static final int MOST_GROWTH = 12;
  private static final String SMALL_HEAP = "-Xmx512m";
  private static final long PERIOD = 30 * SECOND;

  private ReplayBenchmarks() {}

  /** The programs take turns, so that a busy moment of the machine hits them alike. */
  static void besidePeers(Rig rig) throws IOException, InterruptedException {
    Optional<Path> trial = rig.benchmark().trial();
    Path folder = trial.isPresent() ? trial.get() : generate(rig.folder(), 50, 3);
    Path readings = folder.resolve(trial.isPresent() ? "readings.csv.gz" : "readings.csv");
    List<Cost> own = new ArrayList<>();
    Map<String, List<Cost>> peers = new LinkedHashMap<>();
    for (int run = 0; run < RUNS; run++) {
      own.add(rig.once("", replay(rig, readings)));
      for (Map.Entry<String, List<String>> peer : rig.benchmark().peers().entrySet()) {
        List<String> command = new ArrayList<>(peer.getValue());
        command.addAll(List.of(folder.toString(), rig.folder().resolve("peer.csv").toString()));
        peers.computeIfAbsent(peer.getKey(), any -> new ArrayList<>()).add(rig.once("", command));
      }
    }
    Cost replay = Cost.median(own);
    rig.row("replay of " + folder.getFileName(), replay);
    peers.forEach(
        (name, runs) -> {
          Cost peer = Cost.median(runs);
          double time = replay.seconds() / peer.seconds();
          double memory = replay.mebibytes() / peer.mebibytes();
          rig.row(name + " on the same", peer);
          rig.row("replay's time over " + name + "'s", Results.fixed(time, 2), "0.5", time <= 0.5);
          rig.row(
              "replay's memory over " + name + "'s", Results.fixed(memory, 2), "1", memory <= 1);
        });
  }

  static void scaling(Rig rig) throws IOException, InterruptedException {
    Cost usual = rig.median(3, replay(rig, generate(rig.folder(), 50, 3).resolve("readings.csv")));
    rig.row("replay of 50 nodes and 3 days, 432,000 rows", usual);
    grown(rig, "30 days", usual, generate(rig.folder(), 50, 30));
    grown(rig, "500 nodes", usual, generate(rig.folder(), 500, 3));
  }

  static void huge(Rig rig) throws IOException, InterruptedException {
    Path shuffled = shuffled(generate(rig.folder(), 100, 35).resolve("readings.csv"));
    rig.row(
        "replay of 10 million shuffled rows",
        rig.once(SMALL_HEAP, replay(rig, shuffled)),
        SMALL_HEAP,
        true);
    Path ordered = generate(rig.folder(), 100, 174).resolve("readings.csv");
    rig.row(
        "replay of 50 million rows in time order",
        rig.once(SMALL_HEAP, replay(rig, ordered)),
        SMALL_HEAP,
        true);
  }

  /** A greenhouse's readings.csv and layout.csv, in a new folder. */
  static Path generate(Path parent, int nodes, int days) throws IOException {
    Path folder = Files.createDirectories(parent.resolve("greenhouse-" + nodes + "-" + days));
    Greenhouse site = new Greenhouse(nodes, days * DAY, PERIOD, 1);
    site.write(site.story(), folder);
    return folder;
  }

  private static void grown(Rig rig, String what, Cost usual, Path site)
      throws IOException, InterruptedException {
    Cost cost = rig.once("", replay(rig, site.resolve("readings.csv")));
    double growth = cost.seconds() / usual.seconds();
    rig.row(
        "the same with " + what,
        cost + "; " + Results.fixed(growth, 1) + " times",
        MOST_GROWTH + " times",
        growth <= MOST_GROWTH);
  }

  private static List<String> replay(Rig rig, Path readings) {
    return rig.motewatch(
        "replay",
        readings,
        "--layout",
        readings.resolveSibling("layout.csv"),
        "--out",
        rig.folder().resolve("out"));
  }

  /**
   * Each pass draws a random share of the rows and shuffles it, so the file need not fit in memory.
   */
  private static Path shuffled(Path table) throws IOException {
    Path shuffled = table.resolveSibling("shuffled.csv");
    for (int pass = 0; pass < SHUFFLING_PASSES; pass++) {
      int share = pass;
      Random sameDraws = new Random(1);
      try (BufferedReader lines = Files.newBufferedReader(table)) {
        String header = lines.readLine();
        List<String> rows =
            lines
                .lines()
                .filter(row -> sameDraws.nextInt(SHUFFLING_PASSES) == share)
                .collect(Collectors.toCollection(ArrayList::new));
        Collections.shuffle(rows, sameDraws);
        if (pass == 0) {
          rows.add(0, header);
        }
        Files.write(shuffled, rows, StandardOpenOption.CREATE, StandardOpenOption.APPEND);
      }
    }
    return shuffled;
  }
}
