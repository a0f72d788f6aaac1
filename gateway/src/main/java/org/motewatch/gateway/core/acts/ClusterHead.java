package org.motewatch.gateway.core.acts;

import static org.motewatch.protocol.time.Micros.HOUR;

import java.util.HashMap;
import java.util.Map;
import org.motewatch.gateway.core.fuzzy.Acts;
import org.motewatch.gateway.core.fuzzy.RuleBase;
import org.motewatch.gateway.core.news.Verdict;
import org.motewatch.gateway.core.plan.Reasoning;
import org.motewatch.gateway.core.plan.SitePlan;
import org.motewatch.gateway.core.plan.Stage;
import org.motewatch.gateway.core.rank.Rank;
import org.motewatch.gateway.core.state.Episode;
import org.motewatch.gateway.core.state.Series;
import org.motewatch.gateway.core.state.Track;
import org.motewatch.gateway.core.vote.Vote;
import org.motewatch.profiles.model.Quantity;
import org.motewatch.protocol.record.Condition;
import org.motewatch.protocol.record.Mark;

/** Weighs each symptom by the spatial, temporal and attribute acts. */
public final class ClusterHead {
  /** A jump between readings this far apart may as well have been a continuous change. */
  private static final double LONG_JUMP_PERIODS = 8;

  /** Halfway to a step, which with nobody to bear it out is a doubt. */
  private static final double SPIKY_ABRUPTNESS = 0.5;

  private static final int KEPT_DECISIONS = 256;

  private final Reasoning reasoning;

  /** Inference is slow, and most acts are one of a few plain values. */
  private final Map<Acts, RuleBase.Result> decided = new HashMap<>();

  /**
   * What happens passes; a departure that just stays looks more like an offset with each retest.
   */
  private final int lasting;

  public ClusterHead(SitePlan plan) {
    this.reasoning = plan.reasoning();
    this.lasting = plan.windowsIn(HOUR, 4, 60);
  }

  public Assessment assessEpisode(Series series, long time) {
    return switch (series.episode.symptom) {
      case DEPARTURE -> assessDeparture(series, time);
      case CREEP -> {
        boolean byDewPoint = series.node.partnerOf(series) != null;
        Series witness = series.driftWitness();
        Episode episode = series.episode;
        boolean snappedBack = episode.jump != 0;
        double sure = snappedBack ? 1 : clamp(episode.age / (1.5 * lasting));
        // A room's thermostat may have been turned, which only the dew point can rule out.
        yield decide(
            series.node.apart && !byDewPoint ? Acts.MEDIUM : Vote.onResidual(witness),
            Acts.HIGH - Acts.MEDIUM * sure,
            byDewPoint ? Acts.LOW : Acts.MEDIUM * sure,
            snappedBack ? Rank.ofLeap(series, episode.jump) : Rank.ofResidual(witness));
      }
      case REPETITION ->
          decide(Vote.onCondition(series), Acts.LOW, Acts.MEDIUM, Rank.ofRepetition(series));
      case NOISE ->
          decide(Vote.onCondition(series), Acts.LOW, noiseAttribute(series), Rank.ofNoise(series));
      case OUT_OF_RANGE, NONE -> impossible();
    };
  }

  public Assessment assessMark(Series series, Track.Marked marked) {
    if (marked.mark() == Mark.OUT_OF_RANGE) {
      return impossible();
    }
    double size = series.track.distanceOf(marked);
    double attribute =
        series.spikeCase.isEmpty()
            ? AttributeAct.of(
                series,
                size,
                true,
                other -> other.spikeCase.isEmpty() ? otherLeap(other, marked.time()) : 0)
            : Acts.LOW;
    double rank = Rank.ofLeap(series, size);
    // Among many spikes, a small one is no likelier to be real than a large one.
    return decide(
        Vote.onSpike(series, marked),
        Acts.LOW,
        Math.max(Acts.MEDIUM, attribute),
        series.spikeCase.isEmpty() ? rank : 3 * rank);
  }

  /** A zone's sensors bear each other out. */
  public Assessment assessExcursion(double rank) {
    return decide(Acts.HIGH, Acts.HIGH, Acts.MEDIUM, rank);
  }

  private Assessment assessDeparture(Series series, long time) {
    Episode episode = series.episode;
    double size = series.motion.departure;

    double stale = lastingness(episode.steady);
    double sudden =
        Math.max(
            stale,
            clamp((LONG_JUMP_PERIODS - (double) episode.jumpPeriods) / (LONG_JUMP_PERIODS - 2)));
    double abrupt = clamp((episode.jump / episode.size - 0.4) / 0.3) * sudden;
    double attribute = AttributeAct.of(series, size, abrupt > 0.5, other -> other.motion.departure);
    if (series.node.apart) {
      return assessInOwnRoom(series, abrupt, attribute, time);
    } else if (attribute < Acts.MEDIUM) {
      // What keeps growing for so long, and is not followed, is drifting.
      abrupt = Math.max(abrupt, Math.max(stale, lastingness(episode.age)));
      // Vapour can enter the air without warming it.
      if (series.profile.quantity() == Quantity.RELATIVE_HUMIDITY && size > 0) {
        attribute = Math.max(attribute, Acts.MEDIUM * (1 - abrupt));
      }
    }
    // A channel that keeps spiking may string some garbage into a ramp.
    double temporal =
        Acts.HIGH
            - Acts.MEDIUM * Math.max(abrupt, series.spikeCase.isEmpty() ? 0 : SPIKY_ABRUPTNESS);
    double rank = Rank.ofDeparture(series, time);
    boolean offsetLike = abrupt > 0.5 && attribute <= Acts.MEDIUM && size / episode.jump > 0.6;
    // Neighbours whose sensors jumped together, and whose air did not, have failed together.
    double spatial =
        Vote.onDeparture(series)
            * (attribute < Acts.MEDIUM && episode.jump != 0 && !episode.is(Verdict.EVENT)
                ? 1 - stale
                : 1);
    return decide(
        spatial,
        temporal,
        attribute,
        offsetLike ? Math.max(rank, Rank.ofLeap(series, episode.jump)) : rank);
  }

  /**
   * A shower or an open window changes one room's dew point, so neither the other rooms nor its
   * other channel can speak against it. A step stays in doubt until it turns out to last.
   */
  private Assessment assessInOwnRoom(Series series, double abrupt, double attribute, long time) {
    return decide(
        Acts.MEDIUM * abrupt,
        Acts.HIGH - Acts.MEDIUM * abrupt,
        Math.max(Acts.MEDIUM, attribute),
        Rank.ofDeparture(series, time));
  }

  /** Gusts stir all of a node's channels, and a loose wire only one. */
  private static double noiseAttribute(Series series) {
    Series partner = series.node.partnerOf(series);
    return partner != null && partner.track.condition == Condition.NOISY ? 0.75 : Acts.MEDIUM;
  }

  private static double otherLeap(Series other, long time) {
    double leap = Vote.leapNear(other, time);
    return leap == 0 ? other.motion.departure : leap;
  }

  private Assessment impossible() {
    return decide(Acts.LOW, Acts.LOW, Acts.LOW, Double.POSITIVE_INFINITY);
  }

  private Assessment decide(double spatial, double temporal, double attribute, double rank) {
    Acts acts =
        new Acts(
            heard(Stage.VOTE, spatial),
            heard(Stage.TEMPORAL, temporal),
            heard(Stage.ATTRIBUTE, attribute));
    if (decided.size() == KEPT_DECISIONS) {
      decided.clear();
    }
    RuleBase.Result result = decided.computeIfAbsent(acts, reasoning.rules()::decide);
    return new Assessment(acts, rank, result.decision(), result.strength());
  }

  /** From 0 at half of the lasting time to 1 at its end. */
  private double lastingness(int windows) {
    return clamp((double) (windows - lasting / 2) / (lasting / 2.0));
  }

  private double heard(Stage stage, double act) {
    if (!reasoning.uses(stage)) {
      return Acts.MEDIUM;
    }
    return reasoning.uses(Stage.FUZZY) ? act : Math.rint(2 * act) / 2;
  }

  private static double clamp(double share) {
    return share > 0 ? Math.min(1, share) : 0;
  }
}
