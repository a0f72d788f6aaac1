package org.motewatch.gateway.core.incident;

import static org.motewatch.protocol.time.Micros.HOUR;
import static org.motewatch.protocol.time.Micros.NEVER;

import org.jspecify.annotations.Nullable;
import org.motewatch.gateway.core.acts.AttributeAct;
import org.motewatch.gateway.core.news.Span;
import org.motewatch.gateway.core.news.Verdict;
import org.motewatch.gateway.core.plan.SitePlan;
import org.motewatch.gateway.core.rank.Rank;
import org.motewatch.gateway.core.state.Episode;
import org.motewatch.gateway.core.state.Series;
import org.motewatch.gateway.core.state.Symptom;
import org.motewatch.gateway.core.state.Track;
import org.motewatch.gateway.core.vote.Vote;
import org.motewatch.protocol.record.Condition;
import org.motewatch.protocol.time.Windows;

/** Says when a channel's episode begins, how it develops, and when it is over. */
public final class EpisodeTracker {
  private static final int CREEP_WINDOWS = 2;
  private static final int FADED_WINDOWS = 2;

  private final Windows windows;
  private final Casebook cases;

  /** An event that has stopped growing for this long is the new normal. */
  private final int newNormal;

  public EpisodeTracker(SitePlan plan, Casebook cases) {
    this.windows = plan.windows();
    this.cases = cases;
    this.newNormal = plan.windowsIn(HOUR, 4, 60);
  }

  public void follow(Series series, long window) {
    Episode episode = series.episode;
    Track track = series.track;
    Symptom reported = Symptom.of(track.condition);
    if (episode.isOpen()) {
      episode.age++;
    }
    if (reported != Symptom.NONE && reported != episode.symptom && takesOver(series)) {
      if (!episode.is(Verdict.FAULT)) {
        if (!episode.caseKey.isEmpty() && track.conditionSince - episode.onset < windows.length()) {
          // What was seen was only the start of the condition.
          cases.withdraw(episode.caseKey);
          episode.caseKey = "";
        }
        end(series, track.conditionSince - 1);
      }
      episode.begin(reported, track.conditionSince);
    } else if (reported == Symptom.NONE && episode.symptom.isCondition()) {
      end(series, track.coveredTo);
    }
    if (episode.symptom.isCondition()) {
      episode.until = track.conditionUntil;
    }
    if (episode.symptom == Symptom.REPETITION) {
      episode.size += series.motion.groupShift;
    } else if (episode.symptom == Symptom.DEPARTURE && series.isReadable()) {
      followDeparture(series, window);
    } else if (episode.symptom == Symptom.CREEP && series.isReadable()) {
      followCreep(series, window);
    }
    boolean free =
        !episode.isOpen() || (episode.symptom == Symptom.REPETITION && episode.caseKey.isEmpty());
    if (free && series.isReadable() && series.profile.smooth() && series.node.reported) {
      look(series, window);
    }
  }

  /** After the verdict, so that what ended within the window is judged too. */
  public void endIfOver(Series series) {
    if (series.episode.until != NEVER) {
      end(series, series.episode.until - 1);
    }
  }

  /** Begins a departure at a neighbour of an event, however small its own part is. */
  void beginShare(Series series, long window) {
    series.episode.begin(Symptom.DEPARTURE, onsetOfDeparture(series, window));
    series.episode.size = series.motion.departure;
  }

  public void end(Series series, long time) {
    Episode episode = series.episode;
    if (!episode.caseKey.isEmpty()) {
      if (episode.verdict == Verdict.FAULT) {
        cases.cover(
            episode.caseKey,
            Span.of(series.node.name(), series.name(), episode.coveredUntil, time));
      }
      cases.release(episode.caseKey, time);
    }
    if (episode.isOpen()) {
      series.motion.restart(
          series.track.condition == Condition.SOUND ? series.track.value : Double.NaN);
      series.peers.straying = 0;
      series.peers.lastCalm = time;
      if (series.node.partnerOf(series) != null) {
        series.node.dewPoint().peers.straying = 0;
        series.node.dewPoint().peers.lastCalm = time;
      }
    }
    episode.symptom = Symptom.NONE;
    episode.until = NEVER;
    episode.caseKey = "";
  }

  /** Mere repeating, or noise that the weather explains, does not end what else a channel shows. */
  private static boolean takesOver(Series series) {
    return switch (series.track.condition) {
      case REPEATING -> !series.episode.isOpen();
      case NOISY -> !series.episode.isOpen() || Rank.ofNoise(series) >= 1;
      default -> true;
    };
  }

  private void look(Series series, long window) {
    Episode episode = series.episode;
    Track.Jump jump = largestJump(series);
    if (jump != null && Rank.ofLeap(series, jump.size()) >= 1) {
      if (isRecovery(series, jump.size())) {
        // While the whole group is astir, a jump towards the peers proves nothing.
        if (Math.abs(series.motion.groupShift) > series.notable() / 2) {
          series.motion.restart(series.track.value);
          return;
        }
        episode.begin(
            Symptom.CREEP,
            Math.max(
                series.driftWitness().peers.lastCalm,
                jump.time() - 12L * newNormal * windows.length()));
        episode.size = -jump.size();
        snapBack(series, jump);
        return;
      }
      episode.begin(Symptom.DEPARTURE, jump.time());
      episode.size = jump.size();
      episode.jump = jump.size();
      episode.jumpPeriods = jump.periods();
    } else if (series.motion.candidate && Rank.ofDeparture(series, windows.start(window)) >= 1) {
      beginShare(series, window);
    } else if (isCreeping(series)) {
      episode.begin(Symptom.CREEP, series.driftWitness().peers.lastCalm);
      episode.size = series.driftWitness().peers.residual;
    }
  }

  private long onsetOfDeparture(Series series, long window) {
    long earliest = windows.start(window - 3);
    return Math.max(
        earliest, Math.min(windows.start(window), series.motion.lastCalm + windows.length() / 2));
  }

  private void followDeparture(Series series, long window) {
    Episode episode = series.episode;
    double share = series.motion.departure / episode.size;
    Track.Jump back = jumpBack(series, episode.size);
    if (episode.is(Verdict.FAULT)) {
      double left = remainder(series);
      episode.fading = left < 0.35 ? episode.fading + 1 : 0;
      if (back != null || episode.fading >= FADED_WINDOWS) {
        end(series, back != null ? back.time() - 1 : windows.start(window - FADED_WINDOWS + 1) - 1);
      }
      return;
    }
    episode.steady =
        (share - 1) * Math.abs(episode.size) > series.notable() ? 0 : episode.steady + 1;
    episode.size *= Math.max(1, share);
    boolean faded =
        share < 0.15 || (share < 0.6 && Math.abs(series.motion.departure) < 1.2 * series.notable());
    if (faded
        || episode.steady > (episode.is(Verdict.DOUBTFUL) ? 3 : 1) * newNormal
        || (episode.caseKey.isEmpty() && episode.age > FADED_WINDOWS)) {
      if (!faded && episode.is(Verdict.EVENT)) {
        series.motion.absorbed = series.motion.departure;
      }
      end(series, windows.start(window) - 1);
    }
  }

  private void followCreep(Series series, long window) {
    Episode episode = series.episode;
    Series witness = series.driftWitness();
    Series partner = series.node.partnerOf(series);
    boolean blind = witness.peers.witnesses == 0 || (partner != null && !partner.isHealthy());
    // A fault stands until the peers clear it, but a doubt that nothing can settle lapses.
    if (!episode.is(Verdict.FAULT) && episode.age > (blind ? 1 : 12) * newNormal) {
      end(series, windows.start(window) - 1);
      return;
    } else if (blind) {
      return;
    }
    double share = witness.peers.residual / episode.size;
    boolean gone = share < 0.5 && (share < 0 || Rank.ofResidual(witness) < 0.7);
    episode.size *= Math.max(1, share);
    episode.fading = gone ? episode.fading + 1 : 0;
    Track.Jump back = jumpBack(series, Math.copySign(series.notable(), episode.size));
    if (gone && back != null) {
      snapBack(series, back);
    } else if (episode.fading >= FADED_WINDOWS) {
      end(series, windows.start(window - FADED_WINDOWS + 1) - 1);
    }
  }

  /** A sensor that jumps back to its peers shows that it had drifted. */
  private static void snapBack(Series series, Track.Jump jump) {
    series.episode.jump = jump.size();
    series.episode.until = jump.time();
  }

  /** The share of an offset that the peers still see; the whole of it if there are none. */
  private double remainder(Series series) {
    Series witness = AttributeAct.soundPartner(series) == null ? series : series.node.dewPoint();
    if (witness.peers.witnesses == 0) {
      return 1;
    }
    double size = series.episode.size;
    if (!witness.equals(series)) {
      return witness.peers.residual / AttributeAct.dewPointEffect(series, size);
    }
    // One channel alone wanders from its peers, so at first both measures must agree.
    return series.episode.age > 8 * newNormal
        ? Math.min(series.peers.residual / size, Rank.ofResidual(series))
        : Math.max(series.peers.residual / size, series.motion.departure / size);
  }

  /** A jump towards the peers ends a fault that went unnoticed, and does not begin one. */
  private static boolean isRecovery(Series series, double size) {
    Series witness = AttributeAct.soundPartner(series) == null ? series : series.node.dewPoint();
    if (witness.peers.witnesses == 0 || !Vote.sharing(series).isEmpty()) {
      return false;
    } else if (witness.equals(series)) {
      return series.motion.departure / size > 0.5 && series.peers.residual / size < 0.5;
    }
    double effect = AttributeAct.dewPointEffect(series, size);
    return witness.motion.departure / effect > 0.5 && witness.peers.residual / effect < 0.4;
  }

  private static boolean isCreeping(Series series) {
    Series witness = series.driftWitness();
    if (witness.peers.straying + 1 < CREEP_WINDOWS || Rank.ofResidual(witness) < 1) {
      return false;
    }
    // The fringe of an event is no drift.
    if (series.neighbours.stream().anyMatch(other -> other.episode.is(Verdict.EVENT))) {
      return false;
    }
    Series partner = series.node.partnerOf(series);
    return partner == null
        || (partner.isHealthy() && explains(series, witness) >= explains(partner, witness));
  }

  /** Real changes leave the dew point alone, so the culprit is the channel that strays its way. */
  private static double explains(Series series, Series dewPoint) {
    return AttributeAct.dewPointEffect(series, series.peers.residual) / dewPoint.peers.residual;
  }

  private static Track.@Nullable Jump largestJump(Series series) {
    Track.Jump largest = null;
    for (Track.Jump jump : series.track.jumps) {
      largest =
          largest == null || Math.abs(jump.size()) > 1.5 * Math.abs(largest.size())
              ? jump
              : largest;
    }
    return largest;
  }

  private static Track.@Nullable Jump jumpBack(Series series, double size) {
    for (Track.Jump jump : series.track.jumps) {
      if (jump.size() / size < -0.5 && jump.time() > series.episode.onset) {
        return jump;
      }
    }
    return null;
  }
}
