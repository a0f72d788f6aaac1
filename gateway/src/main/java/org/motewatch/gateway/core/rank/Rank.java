package org.motewatch.gateway.core.rank;

import org.motewatch.gateway.core.state.Medians;
import org.motewatch.gateway.core.state.Motion;
import org.motewatch.gateway.core.state.Peers;
import org.motewatch.gateway.core.state.Series;
import org.motewatch.profiles.model.Quantity;
import org.motewatch.protocol.record.Condition;

/**
 * Each rank is a size over the largest ordinary size, so 1 or more stands out. The ordinary size is
 * the greatest of several yardsticks, each taken so many times.
 */
public final class Rank {
  /** Fewer nodes than this say little about their own spread. */
  public static final int CROWD = 6;

  /** What once stood out goes on while it has this rank. */
  public static final double GOES_ON = 0.7;

  static final double EVENT_IN_NOTABLES = 2.5;
  static final double ABOVE_ROUTINE = 1.4;
  private static final double EVENT_IN_UNRESTS = 6;
  private static final double NEW_IN_NOTABLES = 1.5;
  private static final double SHARE_IN_NOTABLES = 1.3;
  private static final double SHARE_IN_UNRESTS = 3;
  private static final double LEAP_IN_NOTABLES = 2.2;
  private static final double LEAP_IN_WIDTHS = 3.6;
  private static final double DRIFT_IN_NOTABLES = 3;
  private static final double DEW_POINT_DRIFT_IN_NOTABLES = 2;
  private static final double DRIFT_ABOVE_ROUTINE = 1.2;
  private static final double DRIFT_IN_RESIDUALS = 4.5;
  private static final double DRIFT_IN_DISAGREEMENTS = 5;
  private static final double OF_A_FROZEN_VALUE = 2;
  private static final double MISSED_IN_NOTABLES = 1.5;
  private static final double MISSED_IN_NOTABLES_IF_ABRUPT = 4;
  private static final double MISSED_IN_STEPS = 3;
  private static final double NOISE_IN_NOTABLES = 0.7;
  private static final double NOISE_IN_WIDTHS = 2;

  private Rank() {}

  /** Of a swift change: against the channel's past, the group's unrest, and the daily routine. */
  public static double ofDeparture(Series series, long time) {
    Motion motion = series.motion;
    double unrest = EVENT_IN_UNRESTS * Math.max(series.usualHalfWidth(), unrest(series));
    double routine =
        ABOVE_ROUTINE
            * (series.node.apart && series.profile.quantity() == Quantity.RELATIVE_HUMIDITY
                ? series.routine.largestOfAnyTime(motion.departure)
                : series.routine.largest(time, motion.departure));
    return Math.min(
        Math.abs(motion.departure) / Math.max(EVENT_IN_NOTABLES * series.notable(), unrest),
        novelty(series, motion.departure) / Math.max(NEW_IN_NOTABLES * series.notable(), routine));
  }

  /** Of the part that a node has in a change that its neighbours have shown to be an event. */
  public static double ofShare(Series series) {
    return Math.abs(series.motion.departure)
        / Math.max(SHARE_IN_NOTABLES * series.notable(), SHARE_IN_UNRESTS * unrest(series));
  }

  /** Of a jump or a spike, which the node has already held against its own scatter. */
  public static double ofLeap(Series series, double size) {
    double width = Math.max(series.usualHalfWidth(), neighbourWidth(series));
    return Math.abs(size) / Math.max(LEAP_IN_NOTABLES * series.notable(), LEAP_IN_WIDTHS * width);
  }

  /** Of the slow residual against the peers. */
  public static double ofResidual(Series series) {
    Peers peers = series.peers;
    if (peers.witnesses == 0) {
      return 0;
    }
    double floor =
        (series.node.isDewPoint(series) && !series.node.apart
                    ? DEW_POINT_DRIFT_IN_NOTABLES
                    : DRIFT_IN_NOTABLES)
                * series.notable()
            + Math.abs(series.motion.absorbed);
    double usual =
        Math.max(
            DRIFT_IN_RESIDUALS * peers.usualResidual.mean(),
            DRIFT_IN_DISAGREEMENTS * peers.disagreement);
    return Math.abs(peers.residual)
        / Math.max(Math.max(floor, usual), DRIFT_ABOVE_ROUTINE * peers.routineResidual);
  }

  /** Of a repeating value. A coarse sensor stands out only once it has missed its group's move. */
  public static double ofRepetition(Series series) {
    if (series.track.condition == Condition.FROZEN) {
      return OF_A_FROZEN_VALUE;
    }
    double room =
        (series.profile.smooth() ? MISSED_IN_NOTABLES : MISSED_IN_NOTABLES_IF_ABRUPT)
            * series.notable();
    return Math.abs(series.episode.size)
        / Math.max(room, MISSED_IN_STEPS * series.track.conditionMeasure);
  }

  /** Of noise, against the width of the neighbours' ranges, which wind widens too. */
  public static double ofNoise(Series series) {
    return series.track.conditionMeasure
        / Math.max(NOISE_IN_NOTABLES * series.notable(), NOISE_IN_WIDTHS * neighbourWidth(series));
  }

  /** How far the channel itself has moved in a direction, unless it is only coming back. */
  static double novelty(Series series, double direction) {
    Motion motion = series.motion;
    double away = motion.slowLevel.count() == 0 ? motion.change : offSlowLevel(series);
    double sign = Math.signum(direction);
    return Math.min(motion.change * sign + Math.min(0, motion.absorbed * sign), 2 * away * sign);
  }

  static double offSlowLevel(Series series) {
    return series.track.value - series.motion.slowLevel.mean();
  }

  private static double unrest(Series series) {
    // A room's level follows more slowly, so it departs more, and the other rooms' spread is not
    // its own.
    return series.node.apart
        ? series.motion.usualDeparture.mean() / 2
        : Math.max(series.motion.usualDeparture.mean(), series.motion.groupSpread);
  }

  private static double neighbourWidth(Series series) {
    return Medians.of(
        series.neighbours.stream().filter(Series::isReadable).toList(),
        other -> other.track.halfWidth);
  }
}
