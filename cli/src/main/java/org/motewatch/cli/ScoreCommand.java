package org.motewatch.cli;

import java.io.IOException;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import org.motewatch.lab.score.Measure;
import org.motewatch.lab.score.Rating;
import org.motewatch.lab.score.Score;
import org.motewatch.site.label.Labels;
import org.motewatch.site.table.Readings;
import org.motewatch.site.table.Tables;
import org.motewatch.testbed.replay.Scratch;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

@Command(
    name = "score",
    description = "Rate a replay's verdicts against your own labels.",
    sortOptions = false,
    customSynopsis = "motewatch score READINGS... --run DIR --labels FILE [OPTIONS]",
    footerHeading = "%nExamples:%n",
    footer = {
      "  motewatch replay readings.csv --out out",
      "  motewatch score readings.csv --run out --labels labels.csv"
    })
// Picocli fills these fields before it calls.
@SuppressWarnings("NullAway.Init")
final class ScoreCommand implements Callable<Integer> {
  @Spec CommandSpec spec;

  @Option(
      names = "--run",
      paramLabel = "DIR",
      required = true,
      description = "The folder that replay wrote for these readings.")
  Path run;

  @Option(
      names = "--labels",
      paramLabel = "FILE",
      required = true,
      description =
          "node,start,end,label; a label is fault, event or ignore. The rest is ordinary.")
  Path labels;

  @Option(names = "--json", description = "Print the figures as JSON.")
  boolean json;

  @Mixin TableOptions options;

  @Override
  public Integer call() throws IOException {
    Tables tables = options.tables();
    try (Scratch scratch = new Scratch();
        Readings readings = tables.read(scratch.folder(), rows -> {})) {
      Score score =
          Rating.of(
              run, readings, Labels.read(labels, scratch.folder(), tables.hints().conventions()));
      spec.commandLine()
          .getOut()
          .println(
              json
                  ? Measure.json(score)
                  : Measure.table(run + " against " + labels, score).toString().strip());
    }
    return 0;
  }
}
