package org.motewatch.lab.benchmark;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.motewatch.lab.results.Results;

/** What one group of benchmarks works with: the launchers, an empty folder, and its table. */
final class Rig {
  private final Benchmark benchmark;
  private final Path folder;
  private final Results table;
  private int started;

  Rig(Benchmark benchmark, Path folder, Results table) {
    this.benchmark = benchmark;
    this.folder = folder;
    this.table = table;
  }

  Benchmark benchmark() {
    return benchmark;
  }

  /** It is deleted when the group ends. */
  Path folder() {
    return folder;
  }

  /** The command line of motewatch with these arguments. */
  List<String> motewatch(Object... arguments) {
    return line(benchmark.launcher(), arguments);
  }

  /** The command line of motewatch-agent, which a checkout has beside motewatch. */
  List<String> agent(Object... arguments) {
    return line(benchmark.launcher().resolveSibling("motewatch-agent"), arguments);
  }

  Child start(String javaOptions, List<String> command) throws IOException {
    return new Child(command, javaOptions, folder.resolve(started++ + ".log"));
  }

  Cost once(String javaOptions, List<String> command) throws IOException, InterruptedException {
    try (Child child = start(javaOptions, command)) {
      return child.finish();
    }
  }

  Cost median(int runs, List<String> command) throws IOException, InterruptedException {
    List<Cost> costs = new ArrayList<>();
    while (costs.size() < runs) {
      costs.add(once("", command));
    }
    return Cost.median(costs);
  }

  void row(String what, Object measured) {
    table.add(what, measured.toString(), "", "");
  }

  void row(String what, Object measured, String target, boolean met) {
    table.add(what, measured.toString(), target, met ? "yes" : "NO");
  }

  private static List<String> line(Path program, Object... arguments) {
    return Stream.concat(Stream.of(program), Stream.of(arguments)).map(Object::toString).toList();
  }
}
