package org.motewatch.lab.experiment;

import java.util.List;
import java.util.SplittableRandom;
import java.util.random.RandomGenerator;
import org.motewatch.lab.results.Results;
import org.motewatch.lab.score.Truth;
import org.motewatch.lab.trial.Trial;
import org.motewatch.lab.trial.Trial.Label;
import org.motewatch.testbed.replay.Tuning;

/**
 * DEE's first scenario. Three sensors read one pulse. Errors and events take their values from the
 * same range, so only time and the neighbours can tell them apart.
 *
 * @param slower whether that range is 50 to 60, or else 100 to 199
 */
public record HeartRate(boolean slower, int seconds, long seed) {
  private static final int NODES = 3;

  /** One event of a tenth of a second in every ten seconds is the paper's 1 %. */
  private static final int SAMPLES_PER_EVENT = 10_000;

  private static final int EVENT_SAMPLES = 100;

  private static final double FLUCTUATION = 0.5;

  public Results run() {
    Results table =
        new Results(
            "Heart rate, "
                + (slower ? "slower" : "faster")
                + ": "
                + NODES
                + " nodes at 1 kHz for "
                + seconds
                + " s",
            2,
            "errors | level | " + Level.MEASURES);
    for (double rate : Level.ERROR_RATES) {
      Trial trial = trial(rate);
      table.addEach(
          List.of(Level.values()),
          level ->
              level.row(rate, trial.run(level.of(Bench.tuning(Tuning.DEFAULT_WINDOW))).score()));
    }
    return table.note(Level.LEGEND);
  }

  private Trial trial(double errorRate) {
    RandomGenerator random = new SplittableRandom(seed);
    int samples = seconds * 1000;
    Trial trial = Bench.trial("heart_rate", NODES, samples);
    double resting = random.nextDouble(65, 95);
    int eventStart = 0;
    double eventRate = 0;
    for (int sample = 0; sample < samples; sample++) {
      if (sample % SAMPLES_PER_EVENT == 0) {
        eventStart = sample + random.nextInt(SAMPLES_PER_EVENT / 10, SAMPLES_PER_EVENT * 9 / 10);
        eventRate = irregular(random);
      }
      boolean inEvent = sample >= eventStart && sample < eventStart + EVENT_SAMPLES;
      Label sound = inEvent ? new Label(Truth.EVENT, String.valueOf(eventStart)) : Label.ORDINARY;
      for (int node = 0; node < NODES; node++) {
        boolean wrong = random.nextDouble() < errorRate;
        double value =
            wrong
                ? irregular(random)
                : (inEvent ? eventRate : resting) + random.nextDouble(-FLUCTUATION, FLUCTUATION);
        trial.add(
            trial.survey().first() + sample * Bench.PERIOD,
            node,
            new double[] {value},
            wrong ? Label.FAULT : sound);
      }
    }
    return trial;
  }

  private double irregular(RandomGenerator random) {
    return slower ? random.nextDouble(50, 60) : random.nextDouble(100, 199);
  }
}
