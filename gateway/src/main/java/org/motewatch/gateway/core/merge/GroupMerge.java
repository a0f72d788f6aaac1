package org.motewatch.gateway.core.merge;

import static org.motewatch.protocol.time.Micros.HOUR;
import static org.motewatch.protocol.time.Micros.MINUTE;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.motewatch.gateway.core.news.Verdict;
import org.motewatch.gateway.core.plan.Reasoning;
import org.motewatch.gateway.core.plan.SitePlan;
import org.motewatch.gateway.core.plan.Stage;
import org.motewatch.gateway.core.rank.Rank;
import org.motewatch.gateway.core.rank.Weather;
import org.motewatch.gateway.core.state.Medians;
import org.motewatch.gateway.core.state.Motion;
import org.motewatch.gateway.core.state.Series;
import org.motewatch.protocol.cluster.Cluster;
import org.motewatch.protocol.cluster.Clustering;

/**
 * Raw values differ from node to node, so each range is taken relative to its channel's level. The
 * main cluster is then the group's common movement, and what stays outside it is a candidate.
 */
public final class GroupMerge {
  private static final double FAR_IN_NOTABLES = 4;
  private static final double FAR_IN_CHANGES = 10;

  /** Walls hold the warmth, so a room takes its time to cool. */
  private static final int ROOM_IN_MEMORIES = 5;

  /** The level follows at this pace, so slower changes are left to the comparison with peers. */
  private final int memory;

  private final int longMemory;

  private final Reasoning reasoning;

  public GroupMerge(SitePlan plan) {
    this.reasoning = plan.reasoning();
    this.memory = plan.windowsIn(24 * MINUTE, 4, 24);
    this.longMemory = plan.windowsIn(4 * HOUR, 32, 512);
  }

  /** Sets the motion of one channel across one group. */
  public void merge(List<Series> crowd, long time) {
    List<Cluster<Series>> ranges = new ArrayList<>(crowd.size());
    List<Series> healthy = new ArrayList<>(crowd.size());
    for (Series series : crowd) {
      Motion motion = series.motion;
      // After a gap, the level from before it says nothing.
      boolean absent = !series.track.isPresent() && !series.episode.isOpen();
      if (absent
          || (series.isReadable() && (Double.isNaN(motion.ownLevel) || isHomeAgain(series)))) {
        motion.restart(series.track.value);
      }
      motion.change = series.isReadable() ? series.track.value - motion.ownLevel : 0;
      motion.candidate = series.isReadable();
      if (series.isHealthy()) {
        healthy.add(series);
        ranges.add(Cluster.point(series, offLevel(series)));
      }
    }
    List<Series> main = reasoning.uses(Stage.MERGE) ? mainCluster(ranges, crowd) : List.of();
    boolean allMoved = !main.isEmpty() && Weather.cannotExplain(healthy, time);
    double shift = Medians.of(main, GroupMerge::offLevel);
    for (Series series : crowd) {
      Motion motion = series.motion;
      motion.groupShift = shift;
      motion.groupLevel =
          allMoved && series.isHealthy()
              ? motion.ownLevel
              : motion.groupLevel + (allMoved ? 0 : shift);
      motion.departure = series.isReadable() ? offLevel(series) : 0;
    }
    main.forEach(series -> series.motion.candidate = allMoved);
    double spread =
        allMoved || healthy.size() < Rank.CROWD || !reasoning.uses(Stage.RANK)
            ? 0
            : Medians.of(healthy, series -> Math.abs(series.motion.departure));
    crowd.forEach(series -> series.motion.groupSpread = spread);
  }

  /** Its level was taken from garbage or from an event, and it is back where it has long been. */
  private static boolean isHomeAgain(Series series) {
    Motion motion = series.motion;
    double home = motion.slowLevel.mean();
    return motion.slowLevel.count() > 0
        && !series.episode.is(Verdict.FAULT)
        && Math.abs(series.track.value - home) < series.notable()
        && Math.abs(motion.groupLevel - home)
            > FAR_IN_NOTABLES * series.notable() + FAR_IN_CHANGES * motion.usualChange.mean();
  }

  private static double offLevel(Series series) {
    return series.profile.shortest(series.track.value - series.motion.groupLevel);
  }

  /** Lets the levels follow, once the window is judged. */
  public void learn(Series series, long time) {
    Motion motion = series.motion;
    if (!series.isReadable()) {
      return;
    }
    int pace = series.node.apart ? ROOM_IN_MEMORIES * memory : memory;
    motion.ownLevel += motion.change / pace;
    motion.absorbed -= motion.absorbed / (6 * longMemory);
    if (Math.abs(motion.departure) < series.notable() / 2 + 2 * motion.usualDeparture.mean()) {
      motion.lastCalm = time;
    }
    if (series.isHealthy()) {
      motion.groupLevel += motion.departure / pace;
      motion.slowLevel.add(series.track.value, longMemory / 2);
      boolean ranks = reasoning.uses(Stage.RANK);
      motion.usualChange.add(ranks ? Math.abs(motion.change) : 0, 2 * longMemory);
      motion.usualDeparture.add(ranks ? Math.abs(motion.departure) : 0, longMemory);
    }
    if (!series.episode.is(Verdict.FAULT) && reasoning.uses(Stage.ROUTINE)) {
      series.routine.note(time, motion.change, series.episode.is(Verdict.EVENT));
    }
  }

  /**
   * Of the clusters that hold a third of the group, the one that moved least: a change that most
   * nodes share is still a change. A node on its own has no common movement.
   */
  private static List<Series> mainCluster(List<Cluster<Series>> ranges, List<Series> crowd) {
    if (ranges.isEmpty() || crowd.size() == 1) {
      return List.of();
    }
    double floor = Medians.of(ranges, range -> range.members().get(0).notable()) / 2;
    List<Cluster<Series>> clusters =
        ranges.size() < Rank.CROWD
            ? Clustering.merge(ranges, floor)
            : Clustering.mergeWithFloor(ranges, floor);
    int largest = clusters.stream().mapToInt(Cluster::size).max().orElseThrow();
    int enough = Math.min(largest, (ranges.size() + 2) / 3);
    return clusters.stream()
        .filter(cluster -> cluster.size() >= enough)
        .min(Comparator.comparingDouble(cluster -> Math.abs(cluster.low(0) + cluster.high(0))))
        .orElseThrow()
        .members();
  }
}
