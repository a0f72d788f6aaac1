package org.motewatch.cli;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import org.motewatch.profiles.Profiles;
import org.motewatch.protocol.record.Scheme;
import org.motewatch.site.limit.LimitRule;
import org.motewatch.testbed.replay.Replay;
import org.motewatch.testbed.replay.Tuning;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
    name = "replay",
    description = "Run recorded readings through simulated nodes, radios and a gateway.",
    sortOptions = false,
    customSynopsis = "motewatch replay READINGS... --out DIR [OPTIONS]",
    footerHeading = "%nExamples:%n",
    footer = {
      "  motewatch replay readings.csv --out out",
      "  motewatch replay readings.csv.gz --layout layout.csv --loss 0.2 --out out",
      "  motewatch replay readings.csv --limit 'temperature<2' --out out",
      "  motewatch replay log.txt --columns date,time,-,node,temperature --out out"
    })
// Picocli fills these fields before it calls.
@SuppressWarnings("NullAway.Init")
final class ReplayCommand implements Callable<Integer> {
  @Spec CommandSpec spec;

  @Parameters(
      paramLabel = "READINGS",
      arity = "1..*",
      description = "Tables, plain or gzipped: time,node, then a column for each channel.")
  List<Path> files;

  @Option(
      names = "--out",
      paramLabel = "DIR",
      required = true,
      description = "The folder for the five result files.")
  Path out;

  @Option(
      names = "--layout",
      paramLabel = "FILE",
      description =
          "node,x,y in metres, and optionally zone. Without it every node is one hop from the gateway.")
  @Nullable Path layout;

  @Option(
      names = "--columns",
      paramLabel = "NAME",
      split = ",",
      description = "The columns of a file with no header; - skips one.")
  List<String> columns = new ArrayList<>();

  @Option(
      names = "--channels",
      paramLabel = "NAME",
      split = ",",
      description = "Use only these channels.")
  List<String> channels = new ArrayList<>();

  @Option(
      names = "--limit",
      paramLabel = "'CHANNEL<X'",
      description =
          "Raise an alarm below (<) or above (>) X. Add @NAME for one node or zone. May be repeated.")
  List<String> limits = new ArrayList<>();

  @Option(
      names = "--tolerance",
      paramLabel = "CHANNEL=X",
      description = "A change smaller than X is no news. May be repeated.")
  Map<String, Double> tolerances = new LinkedHashMap<>();

  @Option(
      names = "--scheme",
      paramLabel = "NAME",
      description = "standing (default), or pigeonhole as published.")
  Scheme scheme = Scheme.STANDING;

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
      names = "--seed",
      paramLabel = "N",
      description = "For keys, jitter and loss (default ${DEFAULT-VALUE}).")
  long seed = 1;

  @Override
  public Integer call() throws IOException {
    Tuning tuning =
        new Tuning(
            profiles == null ? Profiles.builtIn() : Profiles.extendedBy(profiles),
            radio,
            scheme,
            window,
            theta,
            tolerances,
            limits.stream().map(LimitRule::parse).toList(),
            loss,
            seed);
    Terminal.run(
        new Replay(
            files, stripped(columns), stripped(channels), Optional.ofNullable(layout), tuning, out),
        spec.commandLine().getOut());
    return 0;
  }

  private static List<String> stripped(List<String> names) {
    return names.stream().map(String::strip).toList();
  }
}
