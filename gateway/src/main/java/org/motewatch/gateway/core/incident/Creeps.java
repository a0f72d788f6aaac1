package org.motewatch.gateway.core.incident;

import org.motewatch.gateway.core.acts.AttributeAct;
import org.motewatch.gateway.core.news.Verdict;
import org.motewatch.gateway.core.plan.SitePlan;
import org.motewatch.gateway.core.rank.Rank;
import org.motewatch.gateway.core.state.Episode;
import org.motewatch.gateway.core.state.Series;
import org.motewatch.gateway.core.state.Symptom;
import org.motewatch.gateway.core.state.Track;
import org.motewatch.gateway.core.vote.Vote;
import org.motewatch.protocol.time.Windows;

/** The course of a slow parting from the peers. */
final class Creeps {
  /** In times to the new normal: how far one is backdated from its end, and kept in doubt. */
  private static final int LONGEST_UNSEEN = 12;

  /** A channel is blamed for its dew point only if it accounts for this much of it. */
  private static final double EXPLAINED = 0.3;

  private static final double HALF = 0.5;
  private static final double DEW_POINT_LEFT = 0.4;

  private final Windows windows;
  private final Episodes episodes;

  Creeps(SitePlan plan, Episodes episodes) {
    this.windows = plan.windows();
    this.episodes = episodes;
  }

  /** Begins one if the channel has stood out from its peers in this window and the last. */
  static void beginIfStraying(Series series) {
    Series witness = series.driftWitness();
    Series partner = series.node.partnerOf(series);
    if (witness.peers.straying > 0
        && Rank.ofResidual(witness) >= 1
        // The fringe of an event is no drift.
        && (series.node.apart
            || series.neighbours.stream().noneMatch(other -> other.episode.is(Verdict.EVENT)))
        && (partner == null
            || (partner.isHealthy()
                && explains(series) >= Math.max(EXPLAINED, explains(partner))))) {
      series.episode.begin(Symptom.CREEP, witness.peers.lastCalm);
      series.episode.size = witness.peers.residual;
    }
  }

  /** A jump towards the peers ends a fault that went unnoticed, and does not begin one. */
  static boolean isRecovery(Series series, double size) {
    Series witness = AttributeAct.witness(series);
    double effect = witness.equals(series) ? size : AttributeAct.dewPointEffect(series, size);
    return !series.node.apart
        && witness.peers.witnesses > 0
        && Vote.sharing(series).isEmpty()
        && witness.motion.departure / effect > HALF
        && witness.peers.residual / effect < (witness.equals(series) ? HALF : DEW_POINT_LEFT);
  }

  /** Enters the drift that a recovery has just shown, to be judged and ended in this window. */
  void recover(Series series, Track.Jump jump) {
    // While the whole group is astir, a jump towards the peers proves nothing.
    if (Math.abs(series.motion.groupShift) > series.notable() / 2) {
      series.motion.restart(series.track.value);
      return;
    }
    long earliest = jump.time() - windows.length() * LONGEST_UNSEEN * episodes.newNormal;
    series.episode.begin(Symptom.CREEP, Math.max(series.driftWitness().peers.lastCalm, earliest));
    series.episode.size = -jump.size();
    snapBack(series, jump);
  }

  void follow(Series series, long window) {
    Episode episode = series.episode;
    Series witness = series.driftWitness();
    Series partner = series.node.partnerOf(series);
    boolean blind = witness.peers.witnesses == 0 || (partner != null && !partner.isHealthy());
    // A fault stands until the peers clear it, but a doubt that nothing can settle lapses.
    if (!episode.is(Verdict.FAULT)
        && episode.age > (blind ? 1 : LONGEST_UNSEEN) * episodes.newNormal) {
      episodes.end(series, windows.start(window) - 1);
      return;
    } else if (blind) {
      return;
    }
    double share = witness.peers.residual / episode.size;
    boolean gone = share < HALF && (share < 0 || Rank.ofResidual(witness) < Rank.GOES_ON);
    episode.size *= Math.max(1, share);
    Track.Jump back =
        series.track.jumpAgainst(Math.copySign(series.notable(), episode.size), episode.onset);
    if (gone && back != null) {
      episode.fading++;
      snapBack(series, back);
    } else {
      episodes.fade(series, gone, window);
    }
  }

  /** A sensor that jumps back to its peers shows that it had drifted. */
  private static void snapBack(Series series, Track.Jump jump) {
    series.episode.jump = jump.size();
    series.episode.until = jump.time();
  }

  /** Real changes leave the dew point alone, so the culprit is the channel that strays its way. */
  private static double explains(Series series) {
    return AttributeAct.dewPointEffect(series, series.peers.residual)
        / series.node.dewPoint().peers.residual;
  }
}
