package org.motewatch.lab.experiment;

import static org.motewatch.protocol.time.Micros.DAY;
import static org.motewatch.protocol.time.Micros.NEVER;

import java.util.List;
import org.motewatch.gateway.views.Tally;
import org.motewatch.lab.results.Results;
import org.motewatch.lab.score.Truth;
import org.motewatch.lab.trial.Planter;
import org.motewatch.lab.trial.Run;
import org.motewatch.lab.trial.Trial;
import org.motewatch.testbed.generate.Mishap.Cause;
import org.motewatch.testbed.replay.Survey;
import org.motewatch.testbed.replay.Tuning;

/**
 * DEE's experiment on real temperatures: garbage from the first reading on, and a few large events.
 */
public record Discrimination(Trial quiet, long seed) {
  private static final int EVENTS_A_DAY = 2;

  public Results run() {
    Survey survey = quiet.survey();
    Trial alone = quiet.part(NEVER, 1);
    int events = (int) Math.max(1, EVENTS_A_DAY * (survey.last() - survey.first()) / DAY);
    Results table =
        new Results(
            "Errors and events in "
                + survey.channels().get(0).name()
                + " at "
                + Tally.count(survey.nodes().size(), "node"),
            2,
            "errors | level | " + Level.MEASURES + " | r sensed | r kept");
    for (double rate : Level.ERROR_RATES) {
      Trial trial =
          new Planter(alone, seed).events(events, 25, 50, Cause.HEAT).scatter(rate).plant();
      table.addEach(
          List.of(Level.values()),
          level -> {
            Correlation correlation = new Correlation();
            Run run = trial.run(level.of(Tuning.defaults()), correlation);
            List<String> row = level.row(rate, run.score());
            row.add(Results.fixed(correlation.of(run, judgement -> true), 3));
            row.add(
                Results.fixed(
                    correlation.of(run, judgement -> judgement.called() != Truth.FAULT), 3));
            return row;
          });
    }
    return table
        .note(Level.LEGEND)
        .note(
            "r is the correlation coefficient between the regression and the readings, over windows of 40 that hold an event:")
        .note("with all that was sensed, and with what the level did not call an error.");
  }
}
