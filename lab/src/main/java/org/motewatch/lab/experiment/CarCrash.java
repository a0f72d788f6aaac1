package org.motewatch.lab.experiment;

import static org.motewatch.protocol.time.Micros.MILLISECOND;

import java.util.ArrayDeque;
import java.util.Collections;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.random.RandomGenerator;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.motewatch.gateway.core.news.Verdict;
import org.motewatch.gateway.views.Tally;
import org.motewatch.lab.results.Results;
import org.motewatch.lab.score.Score;
import org.motewatch.lab.score.Truth;
import org.motewatch.lab.trial.Run;
import org.motewatch.lab.trial.Trial;
import org.motewatch.lab.trial.Trial.Label;

/**
 * DEE's second scenario. Four wheels read the car's acceleration. A window of seven samples is the
 * paper's integral: the gateway holds the mean of each against the profile's notable change.
 *
 * @param continuous whether errors come in runs, stuck or swinging, or else one by one
 */
public record CarCrash(boolean continuous, int crashes, long seed) {
  private static final int WHEELS = 4;
  private static final int INTEGRAL_SAMPLES = 7;
  private static final long DEADLINE = 20 * MILLISECOND;

  /** A half sine of 40 ms in every four seconds is the paper's 1 %. It passes 50 m/s2 at 8 ms. */
  private static final int SAMPLES_PER_CRASH = 4000;

  private static final int CRASH_SAMPLES = 40;
  private static final double PEAK = 50 / StrictMath.sin(Math.PI * 8 / CRASH_SAMPLES);

  private static final double VIBRATION = 2;
  private static final double LARGEST_ERROR = 100;
  private static final int SHORTEST_RUN = 4;
  private static final int LONGEST_RUN = 20;

  public Results run() {
    Results table =
        new Results(
            "Car crash, "
                + (continuous ? "continuous" : "discrete")
                + " errors: "
                + WHEELS
                + " nodes at 1 kHz, "
                + Tally.count(crashes, "pulse"),
            2,
            "errors | level | " + Level.MEASURES + " | in 20 ms | slowest ms | false crashes");
    double right = 0;
    for (double rate : Level.ERROR_RATES) {
      Trial trial = trial(rate);
      Map<Level, Run> runs =
          Stream.of(Level.values())
              .parallel()
              .collect(
                  Collectors.toMap(
                      level -> level,
                      level -> trial.run(level.of(Bench.tuning(INTEGRAL_SAMPLES)))));
      for (Level level : Level.values()) {
        Run run = Objects.requireNonNull(runs.get(level));
        Score score = run.score();
        table.add(Stream.concat(level.row(rate, score).stream(), timing(run).stream()).toList());
        right += level == Level.CLUSTER ? score.accuracy() / Level.ERROR_RATES.size() : 0;
      }
    }
    return table
        .note(Level.LEGEND)
        .note("A crash is timed from its start to the first event that covers part of it.")
        .note("Right after the last level, on average: " + Results.percent(right) + " %");
  }

  private List<String> timing(Run run) {
    Map<String, Long> delays = new HashMap<>();
    Set<Long> real = new HashSet<>();
    run.forEach(
        (time, node, values, label, judgement) -> {
          if (label.truth() == Truth.EVENT && judgement.called() == Truth.EVENT) {
            long start =
                run.trial().survey().first() + Long.parseLong(label.incident()) * Bench.PERIOD;
            delays.merge(label.incident(), Math.max(time, judgement.decided()) - start, Math::min);
            real.add(judgement.incident());
          }
        });
    long events =
        run.history().incidents().stream()
            .filter(one -> one.finding().verdict() == Verdict.EVENT)
            .count();
    return List.of(
        delays.values().stream().filter(delay -> delay <= DEADLINE).count() + "/" + crashes,
        delays.size() < crashes
            ? "never"
            : Results.fixed((double) Collections.max(delays.values()) / (double) MILLISECOND, 1),
        String.valueOf(events - real.size()));
  }

  private Trial trial(double errorRate) {
    RandomGenerator random = new SplittableRandom(seed);
    Trial trial = Bench.trial("acceleration", WHEELS, crashes * SAMPLES_PER_CRASH);
    List<Deque<Double>> errors =
        Stream.<Deque<Double>>generate(ArrayDeque::new).limit(WHEELS).toList();
    double[] gains = random.doubles(WHEELS, 0.9, 1.1).toArray();
    int start = 0;
    for (int sample = 0; sample < crashes * SAMPLES_PER_CRASH; sample++) {
      start =
          sample % SAMPLES_PER_CRASH == 0
              ? sample + random.nextInt(SAMPLES_PER_CRASH / 4, SAMPLES_PER_CRASH * 3 / 4)
              : start;
      boolean inCrash = sample > start && sample < start + CRASH_SAMPLES;
      double pulse =
          inCrash ? PEAK * StrictMath.sin(Math.PI * (sample - start) / CRASH_SAMPLES) : 0;
      Label sound = inCrash ? new Label(Truth.EVENT, String.valueOf(start)) : Label.ORDINARY;
      for (int wheel = 0; wheel < WHEELS; wheel++) {
        Double error = nextError(errors.get(wheel), errorRate, random);
        double value =
            error != null ? error : gains[wheel] * pulse + random.nextDouble(-VIBRATION, VIBRATION);
        trial.add(
            trial.survey().first() + sample * Bench.PERIOD,
            wheel,
            new double[] {value},
            error != null ? Label.FAULT : sound);
      }
    }
    return trial;
  }

  /** Null for a sound reading. Runs start so often that they hold this share of the readings. */
  private @Nullable Double nextError(Deque<Double> run, double rate, RandomGenerator random) {
    double meanLength = continuous ? (SHORTEST_RUN + LONGEST_RUN) / 2.0 : 1;
    if (run.isEmpty() && random.nextDouble() < rate / (meanLength * (1 - rate) + rate)) {
      boolean stuck = random.nextBoolean();
      double first = random.nextDouble(-LARGEST_ERROR, LARGEST_ERROR);
      for (int left = continuous ? random.nextInt(SHORTEST_RUN, LONGEST_RUN + 1) : 1;
          left > 0;
          left--) {
        run.add(stuck ? first : random.nextDouble(-LARGEST_ERROR, LARGEST_ERROR));
      }
    }
    return run.poll();
  }
}
