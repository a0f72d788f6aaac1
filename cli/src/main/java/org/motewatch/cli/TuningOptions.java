package org.motewatch.cli;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.motewatch.gateway.core.plan.LimitRule;
import org.motewatch.gateway.core.plan.Reasoning;
import org.motewatch.gateway.core.plan.Stage;
import org.motewatch.gateway.rules.RuleFile;
import org.motewatch.lab.baseline.Contenders;
import org.motewatch.profiles.Profiles;
import org.motewatch.testbed.replay.Tuning;
import picocli.CommandLine.Option;

/** The options of every command that simulates a site. */
final class TuningOptions {
  @Option(
      names = "--limit",
      paramLabel = "'CHANNEL<X'",
      description =
          "Raise an alarm below (<) or above (>) X. Add 'for 30min' to wait that long, @NAME for one node or zone, and 'instead' to replace its wider limits. May be repeated.")
  List<String> limits = new ArrayList<>();

  @Option(
      names = "--tolerance",
      paramLabel = "CHANNEL=X",
      description = "A change smaller than X is no news. May be repeated.")
  Map<String, Double> tolerances = new LinkedHashMap<>();

  @Option(
      names = "--scheme",
      paramLabel = "NAME",
      description =
          "standing (default), pigeonhole as published, or a baseline: send-on-delta, batched, brute-force or dc.")
  String scheme = "standing";

  @Option(
      names = "--window",
      paramLabel = "W",
      description = "Samples in a window (default ${DEFAULT-VALUE}).")
  int window = Tuning.DEFAULT_WINDOW;

  @Option(
      names = "--theta",
      paramLabel = "N",
      description =
          "A cluster of at most N readings is an outlier candidate (default ${DEFAULT-VALUE}).")
  int theta = Tuning.DEFAULT_THETA;

  @Option(
      names = "--radio",
      paramLabel = "PROFILE",
      description = "The radio (default ${DEFAULT-VALUE}).")
  String radio = "paper";

  @Option(
      names = "--profiles",
      paramLabel = "FILE",
      description = "Your own radio and channel profiles.")
  @Nullable Path profiles;

  @Option(
      names = "--loss",
      paramLabel = "P",
      description =
          "The share of frames that are lost, up to " + Tuning.GREATEST_LOSS + " (default 0).")
  double loss;

  @Option(
      names = "--collisions",
      description = "Frames that overlap in time are lost, wherever their senders are.")
  boolean collisions;

  @Option(
      names = "--seed",
      paramLabel = "N",
      description = "For keys, jitter and loss (default ${DEFAULT-VALUE}).")
  long seed = 1;

  @Option(
      names = "--rules",
      paramLabel = "FILE",
      description = "Your own rule base; see motewatch rules.")
  @Nullable Path rules;

  @Option(
      names = "--without",
      paramLabel = "STAGE",
      split = ",",
      description = "Switch a stage off, to see what it adds: ${COMPLETION-CANDIDATES}.")
  List<Stage> without = new ArrayList<>();

  Tuning tuning() {
    return new Tuning(
        profiles == null ? Profiles.builtIn() : Profiles.extendedBy(profiles),
        radio,
        Contenders.named(scheme),
        window,
        theta,
        tolerances,
        limits.stream().map(LimitRule::parse).toList(),
        Reasoning.by(rules == null ? RuleFile.builtIn() : RuleFile.read(rules))
            .without(Set.copyOf(without)),
        loss,
        collisions,
        seed);
  }
}
