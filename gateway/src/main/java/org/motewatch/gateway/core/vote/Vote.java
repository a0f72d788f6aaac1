package org.motewatch.gateway.core.vote;

import java.util.ArrayList;
import java.util.List;
import org.motewatch.gateway.core.fuzzy.Acts;
import org.motewatch.gateway.core.news.Verdict;
import org.motewatch.gateway.core.rank.Rank;
import org.motewatch.gateway.core.state.Series;
import org.motewatch.gateway.core.state.Symptom;
import org.motewatch.gateway.core.state.Track;
import org.motewatch.protocol.record.Mark;

/** Each vote is the spatial act: low if the node is alone, medium if nobody can be asked. */
public final class Vote {
  /** A happening fades with distance, so a neighbour shares it with a fraction of its size. */
  private static final double FRACTION = 0.2;

  /** Two sensors may fail at once, and then both jump. */
  private static final double VOTE_OF_A_JUMP = 0.6;

  private Vote() {}

  /** The neighbours that depart the same way at the same time. */
  public static List<Series> sharing(Series series) {
    double own = series.motion.departure;
    List<Series> sharing = new ArrayList<>();
    for (Series other : series.node.apart ? List.<Series>of() : series.neighbours) {
      boolean recent = !other.episode.is(Verdict.FAULT) || other.episode.age <= 1;
      if (other.isReadable()
          && recent
          && other.motion.departure / own > FRACTION
          && Rank.ofShare(other) >= 1) {
        sharing.add(other);
      }
    }
    return sharing;
  }

  /**
   * Two neighbours make a change shared. One does only if it is half of those that can be asked.
   */
  public static double onDeparture(Series series) {
    long asked =
        series.neighbours.stream()
            .filter(other -> other.isReadable() && !other.episode.is(Verdict.FAULT))
            .count();
    double votes = 0;
    for (Series other : sharing(series)) {

      votes += other.episode.jump == 0 ? 1 : VOTE_OF_A_JUMP;
    }
    return tally(votes, asked);
  }

  /** Only a neighbour that has not been spiking anyway can second a spike. */
  public static double onSpike(Series series, Track.Marked spike) {
    double size = series.track.distanceOf(spike);
    int asked = 0;
    int votes = 0;
    for (Series other : series.neighbours) {
      if (other.isReadable()
          && other.spikeCase.isEmpty()
          && other.motion.usualDeparture.count() > 4) {
        asked++;
        votes +=
            other.motion.departure / size > FRACTION * 2
                    || leapNear(other, spike.time()) / size > FRACTION * 2
                ? 1
                : 0;
      }
    }
    return series.spikeCase.isEmpty() && votes > 1
        ? tally(votes, asked)
        : Math.min(Acts.MEDIUM, tally(0, asked));
  }

  /**
   * A condition is the site's, like wind or fog, if most of the neighbours are in it too. Those
   * that are known to be broken excuse nobody.
   */
  public static double onCondition(Series series) {
    List<Series> asked =
        series.neighbours.stream()
            .filter(
                other ->
                    other.track.isPresent()
                        && !(other.episode.is(Verdict.FAULT) && other.episode.age > 0))
            .toList();
    long votes =
        asked.stream()
            .filter(other -> Symptom.of(other.track.condition) == series.episode.symptom)
            .count();
    return asked.isEmpty()
        ? Acts.MEDIUM
        : 2 * votes > asked.size() && votes > 1 ? Acts.HIGH : Acts.LOW;
  }

  /** When two sensors part ways and there is no third, either may be the one. */
  public static double onResidual(Series series) {
    return series.peers.witnesses < 2 ? Acts.MEDIUM : Acts.LOW;
  }

  /** The size of this channel's nearest spike within a sample or two of the time; else 0. */
  public static double leapNear(Series series, long time) {
    long near = 2 * series.node.period + 1;
    double leap = 0;
    for (Track.Marked marked : series.track.marked) {
      if (marked.mark() == Mark.SPIKE && Math.abs(marked.time() - time) < near) {
        near = Math.abs(marked.time() - time);
        leap = series.track.distanceOf(marked);
      }
    }
    return leap;
  }

  private static double tally(double votes, long asked) {
    if (asked == 0 && votes == 0) {
      return Acts.MEDIUM;
    }
    return Math.min(Acts.HIGH, votes / Math.min(2, Math.max(1, (double) asked / 2)));
  }
}
