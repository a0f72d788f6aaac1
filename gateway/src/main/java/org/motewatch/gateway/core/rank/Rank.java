package org.motewatch.gateway.core.rank;

import java.util.List;
import org.motewatch.gateway.core.state.Medians;
import org.motewatch.gateway.core.state.Motion;
import org.motewatch.gateway.core.state.Peers;
import org.motewatch.gateway.core.state.Series;
import org.motewatch.protocol.record.Condition;

/** Each rank is a size over the largest ordinary size, so 1 or more stands out. */
public final class Rank {
  /** Fewer nodes than this say little about their own spread. */
  public static final int CROWD = 6;

  private static final double ABOVE_ROUTINE = 1.4;

  private Rank() {}

  /** Of a swift change: against the channel's past, the group's unrest, and the daily routine. */
  public static double ofDeparture(Series series, long time) {
    Motion motion = series.motion;
    double size = Math.abs(motion.departure);
    double ownShare = novelty(series, motion.departure);
    double routine = ABOVE_ROUTINE * series.routine.largest(time, motion.departure);
    double unrest = Math.max(5 * motion.usualDeparture.mean(), 6 * motion.groupSpread);
    return Math.min(
        size / Math.max(2.5 * series.notable(), unrest),
        ownShare / Math.max(1.5 * series.notable(), routine));
  }

  /** Of the part that a node has in a change that its neighbours have shown to be an event. */
  public static double ofShare(Series series) {
    Motion motion = series.motion;
    double unrest = Math.max(3 * motion.usualDeparture.mean(), 3 * motion.groupSpread);
    return Math.abs(motion.departure) / Math.max(1.3 * series.notable(), unrest);
  }

  /** Of a jump or a spike, which the node has already held against its own scatter. */
  public static double ofLeap(Series series, double size) {
    double width = Math.max(series.usualHalfWidth(), neighbourWidth(series));
    return Math.abs(size) / Math.max(2.2 * series.notable(), 3.6 * width);
  }

  /** Whether so many nodes have left their routine that the group is no longer a yardstick. */
  public static boolean standsOutAsAWhole(List<Series> group, long time) {
    // Weather moves all nodes alike, and a happening tears the group apart.
    double common = Medians.of(group, series -> series.motion.change);
    boolean torn =
        Medians.of(
                group,
                series ->
                    Math.abs(series.motion.change - common)
                        / Math.max(series.notable() / 2, 2.5 * series.motion.usualDeparture.mean()))
            > 1;
    int rising = 0;
    int falling = 0;
    for (Series series : group) {
      double change = series.motion.change;
      if (Math.abs(change) >= 2.5 * series.notable()) {
        double routine = series.routine.largest(time, change);
        double ordinary =
            routine < 0 ? 6 * series.notable() : series.notable() + ABOVE_ROUTINE * routine;
        double weather = (torn ? 2.5 : 9) * series.motion.usualChange.mean();
        if (novelty(series, change) > Math.max(ordinary, weather)) {
          rising += change > 0 ? 1 : 0;
          falling += change < 0 ? 1 : 0;
        }
      }
    }
    return (torn ? 6 : 2) * Math.max(rising, falling) >= group.size();
  }

  /** How far the channel itself has moved in a direction, unless it is only coming back. */
  private static double novelty(Series series, double direction) {
    Motion motion = series.motion;
    double away =
        motion.slowLevel.count() == 0
            ? motion.change
            : series.track.value - motion.slowLevel.mean();
    double sign = Math.signum(direction);
    return Math.min(motion.change * sign + Math.min(0, motion.absorbed * sign), 2 * away * sign);
  }

  /** Of the slow residual against the peers. */
  public static double ofResidual(Series series) {
    Peers peers = series.peers;
    if (peers.witnesses == 0) {
      return 0;
    }
    double floor = (series.node.isDewPoint(series) ? 1.6 : 3) * series.notable();
    floor = Math.max(floor + Math.abs(series.motion.absorbed), 1.2 * peers.routineResidual);
    return Math.abs(peers.residual)
        / Math.max(floor, Math.max(6 * peers.usualResidual.mean(), 5 * peers.disagreement));
  }

  /** Of a repeating value. A coarse sensor stands out only once its group has moved on. */
  public static double ofRepetition(Series series) {
    if (series.track.condition == Condition.FROZEN) {
      return 2;
    }
    double room = (series.profile.smooth() ? 1.5 : 4) * series.notable();
    return Math.abs(series.episode.size) / Math.max(room, 3 * series.track.conditionMeasure);
  }

  /** Of noise, against the width of the neighbours' ranges, which wind widens too. */
  public static double ofNoise(Series series) {

    return series.track.conditionMeasure
        / Math.max(0.7 * series.notable(), 2 * neighbourWidth(series));
  }

  private static double neighbourWidth(Series series) {
    return Medians.of(
        series.neighbours.stream().filter(Series::isReadable).toList(),
        other -> other.track.halfWidth);
  }
}
