package org.motewatch.gateway.core.rank;

import java.util.List;
import org.motewatch.gateway.core.news.Verdict;
import org.motewatch.gateway.core.state.Medians;
import org.motewatch.gateway.core.state.Series;

/** Weather moves all nodes alike, and a happening tears a group apart. */
public final class Weather {
  private static final double TORN_IN_DEPARTURES = 2.5;

  /**
   * In a channel's usual changes: what weather does to a torn group, to a whole one, and at most.
   */
  private static final double IF_TORN = 2.5;

  private static final double IF_WHOLE = 9;
  private static final double IN_A_FRONT = 16;

  private static final double FIRST_DAY_IN_NOTABLES = 6;

  /** One node in so many must have left its routine. */
  private static final int QUORUM_IF_TORN = 6;

  private static final int QUORUM_IF_WHOLE = 2;

  /**
   * Of the leader's move and of its peak, the shares that a front gives the others; and their
   * spread.
   */
  private static final double ALIKE = 0.7;

  private static final double OF_THE_PEAK = 0.35;
  private static final double APART = 0.15;

  private Weather() {}

  /** Whether so many nodes have left their routine that the group is no longer a yardstick. */
  public static boolean cannotExplain(List<Series> group, long time) {
    if (!group.isEmpty() && !anyHasMoved(group)) {
      return false;
    }
    double common = Medians.of(group, series -> series.motion.change);
    boolean torn =
        Medians.of(
                group,
                series ->
                    Math.abs(series.motion.change - common)
                        / Math.max(
                            series.notable() / 2,
                            TORN_IN_DEPARTURES * series.motion.usualDeparture.mean()))
            > 1;
    int rising = 0;
    int falling = 0;
    for (Series series : group) {
      double change = series.motion.change;
      if (hasMoved(series)) {
        double routine = series.routine.largest(time, change);
        double ordinary =
            routine < 0
                ? FIRST_DAY_IN_NOTABLES * series.notable()
                : series.notable() + Rank.ABOVE_ROUTINE * routine;
        double weather = (torn ? IF_TORN : IF_WHOLE) * series.motion.usualChange.mean();
        if (Rank.novelty(series, change) > Math.max(ordinary, weather)) {
          rising += change > 0 ? 1 : 0;
          falling += change < 0 ? 1 : 0;
        }
      }
    }
    return (torn ? QUORUM_IF_TORN : QUORUM_IF_WHOLE) * Math.max(rising, falling) >= group.size();
  }

  private static boolean anyHasMoved(List<Series> group) {
    for (Series series : group) {
      if (hasMoved(series)) {
        return true;
      }
    }
    return false;
  }

  private static boolean hasMoved(Series series) {
    return Math.abs(series.motion.change) >= Rank.EVENT_IN_NOTABLES * series.notable();
  }

  /**
   * A front reaches the nodes one by one, but then it has moved them all alike, and not too far.
   */
  public static boolean hasPassed(Series leader) {
    List<Series> around =
        leader.neighbours.stream()
            .filter(other -> other.isReadable() && !other.episode.is(Verdict.FAULT))
            .toList();
    double common = Medians.of(around, Rank::offSlowLevel);
    return around.size() >= Rank.CROWD
        && common / Rank.offSlowLevel(leader) > ALIKE
        && common / leader.episode.size > OF_THE_PEAK
        && Medians.of(around, other -> Math.abs(Rank.offSlowLevel(other) - common))
            < APART * Math.abs(common)
        && Math.abs(common)
            < IN_A_FRONT * Medians.of(around, other -> other.motion.usualChange.mean());
  }
}
