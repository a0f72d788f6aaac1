package org.motewatch.gateway.core.zone;

import static org.motewatch.protocol.time.Micros.DAY;
import static org.motewatch.protocol.time.Micros.HOUR;
import static org.motewatch.protocol.time.Micros.MINUTE;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import org.motewatch.gateway.core.snapshot.StateIo;
import org.motewatch.gateway.core.state.Medians;
import org.motewatch.gateway.core.state.Series;

/** How one channel has moved across one zone: the median of its sound sensors, over a week. */
final class Course {
  /** Thermostats and people are this punctual. */
  private static final long LEEWAY = 30 * MINUTE;

  private static final double LEEWAY_IN_SIZE = 1.5;

  private static final long STEP = 15 * MINUTE;
  private static final int WEEK = 7;
  private static final int WORKING_DAYS = 5;

  /** The least and the most that a stretch of the day has brought, on so many earlier days. */
  record Expected(double least, double most, int days) {
    double nearest(double change) {
      return Math.max(least, Math.min(most, change));
    }

    /** How far a change lies outside; NaN if no day is known. */
    double miss(double change) {
      return change
          - Math.max(
              Math.min(least, LEEWAY_IN_SIZE * least),
              Math.min(Math.max(most, LEEWAY_IN_SIZE * most), change));
    }
  }

  String zone = "";
  String channel = "";

  /** For each horizon: against the earlier days, and against the other zones. */
  final List<Allowance> byDays = Stream.generate(Allowance::new).limit(Horizon.ALL.size()).toList();

  final List<Allowance> byZones =
      Stream.generate(Allowance::new).limit(Horizon.ALL.size()).toList();

  /** When some of its sensors were last in a swift event, which is an incident already. */
  long lastStirred = Long.MIN_VALUE;

  /** The way in which it last left its course, and when that ended or was last seen. */
  double strayed;

  long lastStrayed = Long.MIN_VALUE;

  /** The median of its sensors, in this window. */
  double notable;

  private final Trail recent = new Trail(2 * MINUTE, 3 * HOUR);
  private final Trail week = new Trail(STEP, WEEK * DAY + 3 * HOUR);
  private double level;

  /**
   * Each sensor counts from where it stood when it joined, so none moves the level by coming or
   * going.
   */
  void follow(List<Series> sound, long time) {
    notable = Medians.of(sound, Series::notable);
    List<Series> known = new ArrayList<>(sound);
    known.removeIf(series -> Double.isNaN(series.motion.offZone));
    level =
        known.isEmpty()
            ? level
            : Medians.of(known, series -> series.track.latest() - series.motion.offZone);
    for (Series series : sound) {
      series.motion.offZone =
          Double.isNaN(series.motion.offZone)
              ? series.track.latest() - level
              : series.motion.offZone;
    }
    recent.extend(time, level);
    week.extend(time, level);
  }

  double change(long time, long length) {
    return level - recent.at(time - length);
  }

  /**
   * Once a week is known, the two days least like this day last week are left out, as a weekend is.
   */
  Expected expected(long time, long length) {
    List<Expected> days = new ArrayList<>(WEEK);
    for (int back = 1; back <= WEEK; back++) {
      Expected day = on(time - back * DAY, length);
      if (!Double.isNaN(day.least())) {
        days.add(day);
      }
    }
    if (days.size() == WEEK) {
      Expected weekAgo = days.get(WEEK - 1);
      days.sort(
          Comparator.comparingDouble(
              day -> Math.abs(day.least() + day.most() - weekAgo.least() - weekAgo.most())));
    }
    int counted = days.size() == WEEK ? WORKING_DAYS : days.size();
    double least = counted == 0 ? Double.NaN : Double.POSITIVE_INFINITY;
    double most = -least;
    for (Expected day : days.subList(0, counted)) {
      least = Math.min(least, day.least());
      most = Math.max(most, day.most());
    }
    return new Expected(least, most, counted);
  }

  Course transfer(StateIo io) {
    zone = io.text(zone);
    channel = io.text(channel);
    byDays.forEach(allowance -> allowance.transfer(io));
    byZones.forEach(allowance -> allowance.transfer(io));
    lastStirred = io.i64(lastStirred);
    strayed = io.f64(strayed);
    lastStrayed = io.i64(lastStrayed);
    recent.transfer(io);
    week.transfer(io);
    level = io.f64(level);
    return this;
  }

  private Expected on(long time, long length) {
    double least = Double.POSITIVE_INFINITY;
    double most = Double.NEGATIVE_INFINITY;
    for (long end = time - LEEWAY; end <= time + LEEWAY; end += STEP) {
      double change = week.at(end) - week.at(end - length);
      least = Math.min(least, change);
      most = Math.max(most, change);
    }
    // A change that is shorter than the leeway may come in this stretch or in another.
    return length < 2 * LEEWAY
        ? new Expected(Math.min(0, least), Math.max(0, most), 1)
        : new Expected(least, most, 1);
  }
}
