package org.motewatch.gateway.core.zone;

import static org.motewatch.protocol.time.Micros.HOUR;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import org.motewatch.gateway.core.news.Verdict;
import org.motewatch.gateway.core.plan.SitePlan;
import org.motewatch.gateway.core.plan.Stage;
import org.motewatch.gateway.core.rank.Rank;
import org.motewatch.gateway.core.snapshot.StateIo;
import org.motewatch.gateway.core.state.Series;
import org.motewatch.gateway.core.state.WatchedNode;
import org.motewatch.protocol.time.Windows;

/** Holds each zone's course against its earlier days and against the other zones. */
public final class ZoneWatch {
  /** Other zones share today's weather, so they are the closer yardstick. */
  private static final double ABOVE_DAYS = 3.2;

  private static final double ABOVE_ZONES = 2;
  private static final int DAYS_FOR_A_ROUTINE = 2;

  /** For so long, moving the other way is only coming back. */
  private static final long COMING_BACK = 18 * HOUR;

  /** A swift event shows in the longest horizon for so long. */
  private static final long AFTERMATH = 3 * HOUR;

  private final Windows windows;
  private final boolean knowsRoutine;
  private final Map<List<String>, Course> courses = new LinkedHashMap<>();

  public ZoneWatch(SitePlan plan) {
    this.windows = plan.windows();
    this.knowsRoutine = plan.reasoning().uses(Stage.ROUTINE);
  }

  /** The excursions that begin or go on in this window, at most one for each zone and channel. */
  public List<Excursion> watch(Collection<WatchedNode> nodes, long window) {
    long time = windows.end(window);
    List<Excursion> excursions = new ArrayList<>();
    soundSensors(nodes)
        .forEach(
            (channel, zones) -> {
              Map<Course, List<Series>> followed = new LinkedHashMap<>();
              zones.forEach(
                  (zone, sensors) -> {
                    if (sensors.size() > 1) {
                      followed.put(follow(zone, channel, sensors, time), sensors);
                    }
                  });
              List<double[]> changes = new ArrayList<>();
              Horizon.ALL.forEach(
                  horizon -> changes.add(sortedChanges(followed.keySet(), horizon, time)));
              followed.forEach(
                  (course, sensors) ->
                      judge(course, sensors, changes, time).ifPresent(excursions::add));
            });
    return excursions;
  }

  public void transfer(StateIo io) {
    io.values(
        courses,
        course -> List.of(course.zone, course.channel),
        Course::new,
        course -> course.transfer(io));
  }

  /** Those that are known. */
  private static double[] sortedChanges(Set<Course> courses, Horizon horizon, long time) {
    double[] changes = new double[courses.size()];
    int known = 0;
    for (Course course : courses) {
      changes[known] = course.change(time, horizon.length());
      known += Double.isFinite(changes[known]) ? 1 : 0;
    }
    Arrays.sort(changes, 0, known);
    return Arrays.copyOf(changes, known);
  }

  /** By channel, and then by zone. */
  private static Map<String, Map<String, List<Series>>> soundSensors(
      Collection<WatchedNode> nodes) {
    Map<String, Map<String, List<Series>>> sensors = new LinkedHashMap<>();
    for (WatchedNode node : nodes) {
      for (Series series : node.channels) {
        boolean suspect = series.episode.is(Verdict.FAULT) || series.episode.is(Verdict.DOUBTFUL);
        if (series.profile.smooth() && series.isReadable() && !suspect) {
          sensors
              .computeIfAbsent(series.name(), any -> new LinkedHashMap<>())
              .computeIfAbsent(node.member.zone(), any -> new ArrayList<>())
              .add(series);
        } else {
          series.motion.offZone = Double.NaN;
        }
      }
    }
    return sensors;
  }

  private Course follow(String zone, String channel, List<Series> sensors, long time) {
    Course course = courses.computeIfAbsent(List.of(zone, channel), any -> new Course());
    course.zone = zone;
    course.channel = channel;
    course.follow(sensors, time);
    if (4 * sensors.stream().filter(series -> series.episode.is(Verdict.EVENT)).count()
        >= sensors.size()) {
      course.lastStirred = time;
    }
    return course;
  }

  private Optional<Excursion> judge(
      Course course, List<Series> sensors, List<double[]> changes, long time) {
    boolean astray = course.lastStrayed == time - windows.length();
    if (!astray && time - AFTERMATH < course.lastStirred) {
      return Optional.empty();
    }
    List<Excursion> candidates = new ArrayList<>();
    for (int h = 0; h < Horizon.ALL.size(); h++) {
      if (Horizon.ALL.get(h).length() >= windows.length()) {
        compare(course, sensors, h, changes.get(h), time, candidates::add);
      }
    }
    boolean lately = time - COMING_BACK < course.lastStrayed;
    Optional<Excursion> found =
        candidates.stream()
            .filter(
                one ->
                    one.rank() >= (astray ? Rank.GOES_ON : 1) && (astray || moveTogether(sensors)))
            .filter(one -> !lately || (one.change() - one.expected()) * course.strayed > 0)
            .max(Comparator.comparingDouble(Excursion::rank));
    found.ifPresent(
        one -> {
          if (!lately) {
            course.byDays.forEach(Allowance::discount);
            course.byZones.forEach(Allowance::discount);
          }
          course.strayed = one.change() - one.expected();
          course.lastStrayed = time;
        });
    return found;
  }

  private void compare(
      Course course,
      List<Series> sensors,
      int h,
      double[] allChanges,
      long time,
      Consumer<Excursion> candidates) {
    Horizon horizon = Horizon.ALL.get(h);
    double change = course.change(time, horizon.length());
    double least = horizon.leastInNotables() * course.notable;
    boolean lately = time - COMING_BACK < course.lastStrayed;
    Course.Expected expected = course.expected(time, horizon.length());
    double dayMiss = knowsRoutine ? expected.miss(change) : Double.NaN;
    double zoneMiss = change - medianOfOthers(allChanges, change);
    if (expected.days() >= DAYS_FOR_A_ROUTINE) {
      candidates.accept(
          new Excursion(
              course.zone,
              sensors,
              horizon.length(),
              change,
              expected.nearest(change),
              true,
              rank(dayMiss, least, ABOVE_DAYS * course.byDays.get(h).largest())));
    }
    // Of two zones that part, it is the one that left its own course.
    if (Double.isNaN(dayMiss)
        ? change / zoneMiss > 0.5
        : dayMiss * Math.signum(zoneMiss) > least / 2) {
      candidates.accept(
          new Excursion(
              course.zone,
              sensors,
              horizon.length(),
              change,
              change - zoneMiss,
              false,
              rank(zoneMiss, least, ABOVE_ZONES * course.byZones.get(h).largest())));
    }
    course.byDays.get(h).note(time, dayMiss, lately);
    course.byZones.get(h).note(time, zoneMiss, lately);
  }

  /** NaN while the miss or its allowance is not known. */
  private static double rank(double miss, double least, double allowed) {
    return Math.abs(miss) / Math.max(least, allowed);
  }

  /** Of sorted changes, without one that equals {@code own}; NaN if that leaves none. */
  private static double medianOfOthers(double[] sorted, double own) {
    int index = Arrays.binarySearch(sorted, own);
    int middle = (sorted.length - 1) / 2;
    return index < 0 || sorted.length < 2
        ? Double.NaN
        : sorted[index <= middle ? middle + 1 : middle];
  }

  /** Two sensors have no majority, so one that drifts would carry their median along. */
  private static boolean moveTogether(List<Series> sensors) {
    return sensors.size() > 2
        || Math.abs(sensors.get(0).motion.change - sensors.get(1).motion.change)
            < sensors.get(0).notable() / 4;
  }
}
