package org.motewatch.gateway.core.vote;

import static org.motewatch.protocol.time.Micros.HOUR;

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

  private final int memory;
  private final int acquaintance;
  private final double[] predictions = new double[MOST_PEERS];
  private final double[] weights = new double[MOST_PEERS];

  public PeerComparison(SitePlan plan) {
    this.memory = plan.windowsIn(16 * HOUR, 48, 2048);
    this.acquaintance = memory / 12;
  }

  public void compare(Series series, long time) {
    Peers peers = series.peers;
    double steadiest = series.notable() / 8;
    int count = 0;
    for (Peer peer : peers.list) {
      Series other = peer.series;
      if (other != null && peer.squaredError.count() >= acquaintance && isWitness(other)) {
        predictions[count] = other.track.value + peer.offset;
        weights[count++] =
            1 / (peer.squaredError.mean() + steadiest * steadiest + Double.MIN_NORMAL);
      }
    }
    peers.witnesses = series.isReadable() ? count : 0;
    if (peers.witnesses == 0) {
      peers.residual = 0;
      return;
    }
    double predicted = Medians.weighted(predictions, weights, count);
    peers.residual = series.track.value - predicted;
    peers.routineResidual = peers.routine.largest(time, peers.residual);
    for (int i = 0; i < count; i++) {
      predictions[i] = Math.abs(predictions[i] - predicted);
    }
    peers.disagreement = count < 3 ? 0 : Medians.of(predictions, count);
  }

  /** Learns only from healthy channels, and hardly at all while one may be starting to drift. */
  public void learn(Series series, long time) {
    Peers peers = series.peers;
    double rank = Rank.ofResidual(series);
    if (peers.witnesses > 0) {
      peers.straying = rank >= 1 ? peers.straying + 1 : 0;
      if (series.isHealthy() || series.episode.is(Verdict.EVENT)) {
        peers.routine.note(time, peers.residual, !series.isHealthy());
      }
    }
    if (rank < 0.3 && (peers.witnesses > 0 || peers.usualResidual.count() == 0)) {
      peers.lastCalm = time;
    }
    // With no offsets at all, a fault could never be seen to end.
    boolean stranger = peers.usualResidual.count() == 0 && series.isReadable();
    if (!series.isHealthy() && !stranger) {
      return;
    }
    boolean settled = peers.usualResidual.count() >= memory / 2;
    double pace = rank > 0.5 && settled ? 0.25 : 1;
    if (peers.witnesses > 0) {
      double usual = peers.usualResidual.mean();
      peers.usualResidual.add(usual + pace * pace * (Math.abs(peers.residual) - usual), memory);
    }
    for (Peer peer : peers.list) {
      Series other = peer.series;
      if (other != null && other.isHealthy()) {
        double error = series.track.value - other.track.value - peer.offset;
        int known = peer.squaredError.count();
        if (known >= acquaintance) {
          double bound = 3 * Math.sqrt(peer.squaredError.mean()) + series.notable();
          error = Math.max(-bound, Math.min(bound, error));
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
