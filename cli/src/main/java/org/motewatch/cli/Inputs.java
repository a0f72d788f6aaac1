package org.motewatch.cli;

import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;
import org.motewatch.lab.trial.Trial;
import org.motewatch.site.layout.Layout;
import org.motewatch.site.table.Readings;
import org.motewatch.site.table.Tables;
import org.motewatch.testbed.replay.Scratch;
import org.motewatch.testbed.replay.SiteBuilder;
import org.motewatch.testbed.replay.Survey;
import org.motewatch.testbed.replay.Tuning;
import org.motewatch.testbed.replay.Understanding;

/** Reads the files of a command that keeps its readings in memory. */
final class Inputs {
  private Inputs() {}

  /**
   * Loads the readings up to the time that {@code until} gives, and says what was understood.
   *
   * @param layout null if there is none
   */
  static Trial trial(
      Tables tables,
      @Nullable Path layout,
      Tuning tuning,
      ToLongFunction<Survey> until,
      PrintWriter out)
      throws IOException {
    try (Scratch scratch = new Scratch();
        Readings readings = tables.read(scratch.folder(), rows -> {})) {
      Layout places =
          layout == null
              ? Layout.NONE
              : Layout.read(layout, scratch.folder(), tables.hints().conventions());
      Understanding.of(readings, new SiteBuilder(readings, places, tuning))
          .forEach(fact -> Terminal.print(out, fact.getKey(), fact.getValue()));
      out.println();
      Survey survey = Survey.of(readings, tuning);
      return Trial.of(readings, survey.before(until.applyAsLong(survey)), places);
    }
  }
}
