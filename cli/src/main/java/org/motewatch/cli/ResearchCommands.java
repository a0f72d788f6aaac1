package org.motewatch.cli;

import java.util.List;

/** The commands for those who study or tune the method. */
final class ResearchCommands {
  private ResearchCommands() {}

  static List<Object> all() {
    return List.of(
        new ScoreCommand(),
        new PlanCommand(),
        new ExperimentCommand(),
        new RulesCommand(),
        new BenchmarkCommand());
  }
}
