package org.motewatch.testbed.truth;

import java.util.ArrayList;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import org.motewatch.gateway.core.news.News;
import org.motewatch.gateway.views.Ranges;

/**
 * How far ranges stray beyond the readings of their time: those within it, and the 16 on each side.
 */
final class Strays {
  private static final int AROUND = 16;

  /** A slope is published in decimals, so an edge may be off by this much. */
  private static final double ROUNDING = 1e-6;

  /** A range whose edge lies so many notable changes below the lowest or above the highest. */
  record Stray(News.Enclosure range, double notables) {}

  private final List<Stray> all = new ArrayList<>();
  private final List<News.Enclosure> impossible = new ArrayList<>();

  Strays(Played played) {
    for (News.Enclosure range : played.all(News.Enclosure.class)) {
      if (range.status() != News.Status.GAP && !Ranges.isExact(range)) {
        add(range, played.input(range.node(), range.channel()));
      }
    }
  }

  /** Of the channels whose notable change is stated, and not learned. */
  List<Stray> all() {
    return all;
  }

  List<Stray> beyond(double notables) {
    return all.stream().filter(stray -> stray.notables() > notables + ROUNDING).toList();
  }

  /** The ranges that pass an end of the sensor's scale, which no reading of their time does. */
  List<News.Enclosure> impossible() {
    return impossible;
  }

  private void add(News.Enclosure range, Input input) {
    DoubleSummaryStatistics read =
        input.span(input.indexAt(range.from()) - AROUND, input.indexAt(range.to() + 1) + AROUND);
    double shift = Ranges.shift(range, range.to());
    double low = range.low() + Math.min(0, shift);
    double high = range.high() + Math.max(0, shift);
    if (input.profile.tolerance() > 0) {
      double beyond = Math.max(read.getMin() - low, high - read.getMax());
      all.add(new Stray(range, Math.max(0, beyond) / input.notable()));
    }
    if ((low < input.profile.min() - ROUNDING && read.getMin() >= input.profile.min())
        || (high > input.profile.max() + ROUNDING && read.getMax() <= input.profile.max())) {
      impossible.add(range);
    }
  }
}
