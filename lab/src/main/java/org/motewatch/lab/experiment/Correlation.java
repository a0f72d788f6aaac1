package org.motewatch.lab.experiment;

import java.util.ArrayList;
import java.util.Collections;
import java.util.DoubleSummaryStatistics;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.OptionalDouble;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.apache.commons.math3.stat.regression.SimpleRegression;
import org.motewatch.gateway.core.news.News;
import org.motewatch.gateway.views.Ranges;
import org.motewatch.lab.score.Judgement;
import org.motewatch.lab.score.Truth;
import org.motewatch.lab.trial.Run;

/**
 * DEE's metric: how well a node's regression follows its readings, in windows that slide by half.
 */
final class Correlation implements Consumer<News.Enclosure> {
  private static final int WINDOW = 40;

  private record Pair(double predicted, double sensed, boolean counts, boolean inEvent) {}

  private final Map<String, NavigableMap<Long, News.Enclosure>> ranges = new HashMap<>();

  /** Takes the ranges of a run with one channel. */
  @Override
  public void accept(News.Enclosure range) {
    if (range.from() < range.to()) {
      ranges.computeIfAbsent(range.node(), any -> new TreeMap<>()).put(range.from(), range);
    }
  }

  /** The mean over the windows that hold an event, of the readings whose verdicts pass. */
  double of(Run run, Predicate<Judgement> counts) {
    List<String> nodes = run.trial().survey().nodes();
    List<List<Pair>> windows =
        Stream.<List<Pair>>generate(ArrayList::new).limit(nodes.size()).toList();
    DoubleSummaryStatistics coefficients = new DoubleSummaryStatistics();
    run.forEach(
        (time, node, values, label, judgement) -> {
          Map.Entry<Long, News.Enclosure> standing =
              ranges
                  .getOrDefault(nodes.get(node), Collections.emptyNavigableMap())
                  .floorEntry(time);
          if (standing != null && !Double.isNaN(values[0])) {
            List<Pair> window = windows.get(node);
            window.add(
                new Pair(
                    middle(standing.getValue(), time),
                    values[0],
                    counts.test(judgement),
                    label.truth() == Truth.EVENT));
            if (window.size() == WINDOW) {
              coefficient(window).ifPresent(coefficients);
              window.subList(0, WINDOW / 2).clear();
            }
          }
        });
    return coefficients.getCount() == 0 ? Double.NaN : coefficients.getAverage();
  }

  private static OptionalDouble coefficient(List<Pair> window) {
    SimpleRegression fit = new SimpleRegression();
    if (window.stream().anyMatch(Pair::inEvent)) {
      window.stream()
          .filter(Pair::counts)
          .forEach(pair -> fit.addData(pair.predicted(), pair.sensed()));
    }
    return Double.isNaN(fit.getR()) ? OptionalDouble.empty() : OptionalDouble.of(fit.getR());
  }

  private static double middle(News.Enclosure range, long time) {
    return (range.low() + range.high()) / 2 + Ranges.shift(range, time);
  }
}
