package org.motewatch.gateway.core.vote;

import static org.motewatch.protocol.time.Micros.HOUR;
import static org.motewatch.protocol.time.Micros.MINUTE;

import org.motewatch.gateway.core.news.Verdict;
import org.motewatch.gateway.core.plan.SitePlan;
import org.motewatch.gateway.core.rank.Rank;
import org.motewatch.gateway.core.state.Medians;
import org.motewatch.gateway.core.state.Peers;
import org.motewatch.gateway.core.state.Peers.Peer;
import org.motewatch.gateway.core.state.Series;
import org.motewatch.gateway.core.state.Symptom;

/**
 * Predicts a channel from its peers: a weighted median of their values, each corrected by a slowly
 * learned offset and weighted by how steady that offset is.
 */
public final class PeerComparison {
  private static final int MOST_PEERS = 64;

  /** A peer this far from its own long level counts half. */
  private static final double FAR_IN_NOTABLES = 6;

  private static final int LONG_IN_MEMORIES = 10;

  /** In Celsius: how far apart the dew points of sound sensors may be. */
  private static final double CALIBRATION = 1;

  /** A drift is dated from when its residual was last under both. */
  private static final double CALM_RANK = 0.3;

  private static final double CALM_IN_NOTABLES = 1.2;

  /** Above this rank a drift may be starting, and learning slows down to this pace. */
  private static final double WARY_RANK = 0.5;

  private static final double WARY_PACE = 0.25;
  private static final int SETTLED_IN_ACQUAINTANCES = 6;

  private final int memory;
  private final int acquaintance;
  private final double[] values = new double[MOST_PEERS];
  private final double[] predictions = new double[MOST_PEERS];
  private final double[] trusts = new double[MOST_PEERS];
  private final double[] weights = new double[MOST_PEERS];

  public PeerComparison(SitePlan plan) {
    this.memory = plan.windowsIn(32 * HOUR, 48, 2048);
    this.acquaintance = plan.windowsIn(80 * MINUTE, 4, 170);
  }

  /**
   * Must come for every channel before any is compared. When peers part ways, those that stayed
   * where they were are the likelier to be sound.
   */
  public static void weigh(Series series) {
    double away =
        (series.track.value - series.peers.longLevel.mean()) / (FAR_IN_NOTABLES * series.notable());
    series.peers.trust = isWitness(series) ? 1 / (1 + away * away * away * away) : 0;
  }

  public void compare(Series series, long time) {
    Peers peers = series.peers;
    int count = series.isReadable() ? hear(series) : 0;
    peers.witnesses = count;
    if (count == 0) {
      peers.residual = 0;
      return;
    }
    double predicted = Medians.weighted(predictions, weights, count);
    peers.residual = series.track.value - predicted;
    if (series.node.isDewPoint(series)) {
      // Sound sensors share one dew point, so coming closer to the peers than before is no fault.
      double plain = series.track.value - Medians.weighted(values, trusts, count);
      peers.residual =
          Math.max(
              Math.min(0, plain - CALIBRATION),
              Math.min(peers.residual, Math.max(0, plain + CALIBRATION)));
    }
    peers.routineResidual = peers.routine.largest(time, peers.residual);
    for (int i = 0; i < count; i++) {
      predictions[i] = Math.abs(predictions[i] - predicted);
    }
    peers.disagreement = count < 3 ? 0 : Medians.weighted(predictions, trusts, count);
  }

  /** Must come for every channel before any learns. */
  public static void admitTeacher(Series series) {
    series.peers.teaches = series.isHealthy();
  }

  /** Learns only from healthy channels, and hardly at all while one may be starting to drift. */
  public void learn(Series series, long time) {
    Peers peers = series.peers;
    double rank = Rank.ofResidual(series);
    if (peers.witnesses > 0) {
      peers.straying = rank >= 1 ? peers.straying + 1 : 0;
      if (peers.teaches || series.episode.is(Verdict.EVENT)) {
        peers.routine.note(time, peers.residual, !peers.teaches);
      }
    }
    boolean calm =
        rank < CALM_RANK && Math.abs(peers.residual) < CALM_IN_NOTABLES * series.notable();
    if (calm && (peers.witnesses > 0 || peers.usualResidual.count() == 0)) {
      peers.lastCalm = time;
    }
    // With no offsets at all, a fault could never be seen to end.
    boolean stranger = peers.usualResidual.count() == 0 && series.isReadable();
    if (peers.teaches || stranger) {
      boolean settled = peers.usualResidual.count() >= SETTLED_IN_ACQUAINTANCES * acquaintance;
      learnOffsets(series, rank > WARY_RANK && settled ? WARY_PACE : 1);
    }
  }

  /** Fills the arrays, and returns how many peers could speak. */
  private int hear(Series series) {
    double steadiest = series.notable() / 8;
    int count = 0;
    for (int i = 0; i < series.peers.list.size(); i++) {
      Peer peer = series.peers.list.get(i);
      Series other = peer.series;
      if (other != null && other.peers.trust > 0 && peer.squaredError.count() >= acquaintance) {
        values[count] = other.track.value;
        predictions[count] = other.track.value + peer.offset;
        trusts[count] = other.peers.trust;
        weights[count] =
            trusts[count] / (peer.squaredError.mean() + steadiest * steadiest + Double.MIN_NORMAL);
        count++;
      }
    }
    return count;
  }

  private void learnOffsets(Series series, double pace) {
    Peers peers = series.peers;
    peers.longLevel.add(series.track.value, LONG_IN_MEMORIES * memory);
    if (peers.witnesses > 0) {
      double usual = peers.usualResidual.mean();
      peers.usualResidual.add(usual + pace * pace * (Math.abs(peers.residual) - usual), memory);
    }
    for (int i = 0; i < peers.list.size(); i++) {
      Peer peer = peers.list.get(i);
      Series other = peer.series;
      if (other != null && other.peers.teaches) {
        double error = series.track.value - other.track.value - peer.offset;
        int known = peer.squaredError.count();
        if (known >= acquaintance) {
          double bound = 3 * Math.sqrt(peer.squaredError.mean()) + series.notable();
          error = Math.abs(error) > bound ? Math.copySign(bound, error) : error;
        }
        peer.squaredError.add(known == 0 ? 0 : error * error, memory);
        peer.offset += known == 0 ? error : pace * error / peer.squaredError.count();
      }
    }
  }

  /** A peer that is only in doubt still counts, or two sensors that part would clear each other. */
  private static boolean isWitness(Series other) {
    return other.isHealthy()
        || (other.isReadable()
            && other.episode.symptom == Symptom.CREEP
            && other.episode.is(Verdict.DOUBTFUL));
  }
}
