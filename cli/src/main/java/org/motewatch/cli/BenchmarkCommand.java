package org.motewatch.cli;

import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import org.motewatch.lab.benchmark.Benchmark;
import org.motewatch.lab.benchmark.Group;
import org.motewatch.profiles.InputException;
import org.motewatch.testbed.replay.Scratch;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
    name = "benchmark",
    description = "Measure the time and memory of Motewatch on this machine.",
    sortOptions = false,
    footerHeading = "%nExamples:%n",
    footer = {
      "  motewatch benchmark",
      "  motewatch benchmark replay --trial ibrl-field --peer 'Pecos=python flag.py'"
    })
// Picocli fills these fields before it calls.
@SuppressWarnings("NullAway.Init")
final class BenchmarkCommand implements Callable<Integer> {
  @Spec CommandSpec spec;

  @Parameters(
      paramLabel = "GROUP",
      description = "Of ${COMPLETION-CANDIDATES}. Without one, all but huge.")
  List<Group> groups = new ArrayList<>();

  @Option(
      names = "--trial",
      paramLabel = "DIR",
      description = "The readings.csv.gz and layout.csv to replay, in place of a generated site.")
  @Nullable Path trial;

  @Option(
      names = "--peer",
      paramLabel = "NAME=COMMAND",
      description =
          "A program to time beside replay. Spaces separate its words, and it is given the trial's folder and a file to write. May be repeated.")
  Map<String, String> peers = new LinkedHashMap<>();

  @Override
  public Integer call() throws IOException, InterruptedException {
    String launcher = System.getProperty("motewatch.launcher");
    if (launcher == null) {
      throw new InputException("benchmark must be started by the motewatch script, which it times");
    } else if (trial == null && !peers.isEmpty()) {
      throw new InputException("--peer needs --trial");
    }
    Map<String, List<String>> commands = new LinkedHashMap<>();
    peers.forEach((name, command) -> commands.put(name, List.of(command.strip().split(" +", -1))));
    Benchmark benchmark = new Benchmark(Path.of(launcher), Optional.ofNullable(trial), commands);
    PrintWriter out = spec.commandLine().getOut();
    out.println(Benchmark.machine() + "\n");
    for (Group group : groups.isEmpty() ? Group.usual() : groups) {
      try (Scratch scratch = new Scratch()) {
        benchmark.run(group, scratch.folder(), out::println);
      }
    }
    return 0;
  }
}
