package org.motewatch.lab.experiment;

import static org.motewatch.protocol.time.Micros.NEVER;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.motewatch.lab.baseline.Contenders;
import org.motewatch.lab.results.Plot;
import org.motewatch.lab.results.Results;
import org.motewatch.lab.trial.Trial;
import org.motewatch.testbed.replay.Survey;
import org.motewatch.testbed.replay.Tuning;
import org.motewatch.testbed.sim.Contender;

/** PC's three sweeps over its first 1000 epochs, for every scheme. */
public final class PigeonholeSweeps {
  private static final int EPOCHS = 1000;
  private static final int MOST_DIMENSIONS = 3;

  /** One sweep, with the saving of PC over DC that the paper reports for it, in percent. */
  public record Sweep(String name, Plot plot, int paperSaving) {
    public Results table() {
      Results table =
          new Results(
              plot.title(),
              1,
              name
                  + " | "
                  + String.join(" | ", plot.lines().keySet())
                  + " | pigeonhole saves on dc, %");
      double mean = 0;
      for (int i = 0; i < plot.settings().size(); i++) {
        int setting = i;
        double saving = 100 * (1 - joules("pigeonhole", i) / joules("dc", i));
        mean += saving / plot.settings().size();
        List<String> row = new ArrayList<>(List.of(plot.settings().get(i).toString()));
        plot.lines().keySet().forEach(scheme -> row.add(Results.rough(joules(scheme, setting))));
        row.add(Results.fixed(saving, 0));
        table.add(row);
      }
      return table.note(
          "On average pigeonhole saves "
              + Results.fixed(mean, 0)
              + " % on dc. The paper reports "
              + paperSaving
              + " %.");
    }

    private double joules(String scheme, int setting) {
      return Objects.requireNonNull(plot.lines().get(scheme)).get(setting);
    }
  }

  private record Setting(int window, int theta, int dimensions) {}

  private final Trial trial;
  private final Map<List<Object>, Double> spent = new ConcurrentHashMap<>();

  /** The dimensions are the readings' first channels. */
  public PigeonholeSweeps(Trial all) {
    Survey survey = all.survey();
    this.trial = all.part(endOfEpochs(survey), Math.min(MOST_DIMENSIONS, survey.channels().size()));
  }

  public static long endOfEpochs(Survey survey) {
    return survey.first() + EPOCHS * survey.period();
  }

  public List<Sweep> run() {
    int w = Tuning.DEFAULT_WINDOW;
    int theta = Tuning.DEFAULT_THETA;
    return List.of(
        sweep(
            "w",
            "samples in a window",
            List.of(2, 5, 8, 11, 14),
            value -> new Setting(value, theta, 1),
            58),
        sweep(
            "theta",
            "largest outlier cluster",
            List.of(1, 2, 3, 4, 5),
            value -> new Setting(w, value, 1),
            51),
        sweep(
            "d",
            "channels",
            IntStream.rangeClosed(1, trial.survey().channels().size()).boxed().toList(),
            value -> new Setting(w, theta, value),
            48));
  }

  private Sweep sweep(
      String name,
      String meaning,
      List<Integer> values,
      IntFunction<Setting> settings,
      int paperSaving) {
    Map<String, List<Double>> lines = new LinkedHashMap<>();
    for (Contender scheme : Contenders.ALL) {
      lines.put(
          scheme.title(),
          values.parallelStream().map(value -> joules(scheme, settings.apply(value))).toList());
    }
    return new Sweep(
        name,
        new Plot("Radio energy in joules, by " + name, name + ": " + meaning, values, lines),
        paperSaving);
  }

  private double joules(Contender scheme, Setting asked) {
    Setting setting = new Setting(scheme.window(asked.window()), asked.theta(), asked.dimensions());
    return spent.computeIfAbsent(
        List.of(scheme, setting),
        any ->
            trial
                .part(NEVER, setting.dimensions())
                .run(
                    Tuning.defaults()
                        .with(scheme)
                        .inWindowsOf(setting.window())
                        .withTheta(setting.theta()))
                .meter()
                .joules());
  }
}
