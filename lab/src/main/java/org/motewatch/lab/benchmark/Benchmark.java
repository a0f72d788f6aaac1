package org.motewatch.lab.benchmark;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import org.motewatch.lab.results.Results;

/**
 * Runs groups of benchmarks.
 *
 * @param trial a folder with readings.csv.gz and layout.csv; without it a site is generated
 * @param peers by name, the start of a command line that takes the trial and a file to write
 */
public record Benchmark(Path launcher, Optional<Path> trial, Map<String, List<String>> peers) {
  public static String machine() {
    return Runtime.getRuntime().availableProcessors()
        + " cores, "
        + System.getProperty("os.name")
        + " on "
        + System.getProperty("os.arch")
        + ", Java "
        + System.getProperty("java.version");
  }

  /** A group that fails keeps the rows that it had. */
  public void run(Group group, Path emptyFolder, Consumer<Results> show)
      throws IOException, InterruptedException {
    Results table = new Results(group.toString(), 4, "what | measured | target | met");
    try {
      group.work.run(new Rig(this, emptyFolder, table));
    } finally {
      show.accept(table);
    }
  }
}
