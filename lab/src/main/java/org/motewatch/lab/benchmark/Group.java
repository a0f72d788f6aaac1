package org.motewatch.lab.benchmark;

import java.io.IOException;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;

/** The benchmarks, in the groups that can be named. */
public enum Group {
  REPLAY(ReplayBenchmarks::besidePeers),
  SCALING(ReplayBenchmarks::scaling),
  COMMANDS(CommandBenchmarks::run),
  GATEWAY(GatewayBenchmarks::run),
  AGENT(AgentBenchmarks::run),
  ALERTS(AlertBenchmarks::run),
  CROWD(CrowdBenchmarks::run),
  HUGE(ReplayBenchmarks::huge);

  /** Measures, and adds its rows to the rig's table. */
  interface Work {
    void run(Rig rig) throws IOException, InterruptedException;
  }

  // Each is a reference to a static method.
  @SuppressWarnings("ImmutableEnumChecker")
  final Work work;

  Group(Work work) {
    this.work = work;
  }

  /** Those that run when none is named. */
  public static List<Group> usual() {
    return List.copyOf(EnumSet.complementOf(EnumSet.of(HUGE)));
  }

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
