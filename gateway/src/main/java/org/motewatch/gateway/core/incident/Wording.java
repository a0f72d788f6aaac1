package org.motewatch.gateway.core.incident;

import static org.motewatch.protocol.time.Micros.NEVER;

import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Predicate;
import org.motewatch.gateway.core.acts.Assessment;
import org.motewatch.gateway.core.fuzzy.Acts;
import org.motewatch.gateway.core.state.KnownReadings.Reading;
import org.motewatch.gateway.core.state.Series;
import org.motewatch.gateway.core.state.Symptom;
import org.motewatch.gateway.core.state.Track;
import org.motewatch.gateway.core.vote.Vote;
import org.motewatch.gateway.core.zone.Excursion;
import org.motewatch.protocol.record.Condition;
import org.motewatch.protocol.record.Mark;

/**
 * The sentence that gives an incident's evidence. Its values and times come from {@link Figures}.
 */
public final class Wording {
  static final String PERHAPS_ROUTINE =
      "It stayed so, and no earlier day is known, so this may be the site's routine.";

  private static final int NAMES_SHOWN = 3;
  private static final String IMPOSSIBLE = "this kind of sensor cannot measure.";

  private Wording() {}

  static String ofEpisode(Series series, Assessment assessment) {
    return switch (series.episode.symptom) {
      case DEPARTURE -> DepartureWording.of(series, assessment.acts());
      case CREEP -> creep(series);
      case REPETITION -> repetition(series);
      case NOISE -> noise(series);
      case OUT_OF_RANGE, NONE -> outOfRange(series);
    };
  }

  static String ofMark(Series series, Track.Marked marked, Assessment assessment) {
    if (marked.mark() == Mark.OUT_OF_RANGE) {
      return impossible(series, new Reading(marked.time(), marked.value()));
    }
    Figures figures = new Figures(series);
    Optional<Reading> nearest =
        series.track.known.all().stream()
            .min(Comparator.comparingLong(sound -> Math.abs(sound.time() - marked.time())))
            .filter(sound -> Math.abs(sound.value() - marked.value()) > series.notable() / 2);
    return series.name()
        + " read "
        + figures.reading(new Reading(marked.time(), marked.value()))
        + nearest.map(sound -> ", but " + figures.reading(sound)).orElse(", off its course")
        + "; "
        + (assessment.acts().spatial() > Acts.MEDIUM
            ? "its neighbours seem to share it"
            : unshared(series, other -> Vote.leapNear(other, marked.time()) != 0))
        + ".";
  }

  /** A zone's level shifts when sensors fail and come back, so its middle sensor speaks for it. */
  static String ofExcursion(Excursion excursion, long now) {
    Series sample = excursion.sensors().get(0);
    long start = now - excursion.length();
    String since = new Figures(sample).aboutTime(start);
    String subject =
        sample.name()
            + (excursion.zone().isEmpty()
                ? " across the site "
                : " across zone " + excursion.zone() + " ");
    List<Move> moves =
        excursion.sensors().stream()
            .flatMap(series -> Move.between(series, start, NEVER).stream())
            .sorted(Comparator.comparingDouble(Move::size))
            .toList();
    if (2 * moves.size() < excursion.sensors().size()) {
      return subject
          + (excursion.byDays() ? "left the course of earlier days" : "parted from the other zones")
          + ", from "
          + since
          + ".";
    }
    Move middle = moves.get(moves.size() / 2);
    return subject
        + middle.verb()
        + ", at node "
        + middle.series().node.name()
        + ", "
        + middle.withTimes()
        + (excursion.byDays()
            ? ", while on earlier days, from " + since + ", it " + usualMovement(excursion) + "."
            : ", which is off the course of the other zones.");
  }

  static String ofSilence(List<String> channels) {
    return channels.isEmpty()
        ? "Nothing has come from this node, and its heartbeat is overdue."
        : "The node has had no reading of " + list(channels) + " for longer than its heartbeat.";
  }

  static String ofSilenceBehind(String relay, boolean relayToo, List<String> behind) {
    return (relayToo
            ? "Relay " + relay + " has gone silent, and with it "
            : "Nothing comes through relay " + relay + " from ")
        + list(behind)
        + ". Check "
        + relay
        + " first.";
  }

  static String ofSilenceIn(String zone, List<String> nodes) {
    return list(nodes)
        + " went silent together"
        + (zone.isEmpty() ? "." : ", in zone " + zone + ". Check its power.");
  }

  /** For a change that lost the vote. Some neighbours may have done the same, and not counted. */
  static String unshared(Series series, Predicate<Series> didTheSame) {
    if (series.neighbours.stream().anyMatch(didTheSame)) {
      return "too few sound neighbours bear it out";
    }
    return series.neighbours.stream().anyMatch(Series::isReadable)
        ? "no neighbour reported the same"
        : "there is no neighbour to ask";
  }

  static String list(List<String> names) {
    int shown = names.size() > NAMES_SHOWN + 1 ? NAMES_SHOWN : names.size() - 1;
    if (shown <= 0) {
      return String.join("", names);
    }
    String last = shown == names.size() - 1 ? names.get(shown) : (names.size() - shown) + " more";
    return String.join(", ", names.subList(0, shown)) + " and " + last;
  }

  private static String repetition(Series series) {
    Figures figures = new Figures(series);
    Track track = series.track;
    String value =
        readingInCondition(series)
            .map(Reading::value)
            // An impossible reading does not end a run, and is no part of it.
            .filter(read -> read >= series.profile.min() && read <= series.profile.max())
            .map(figures::exact)
            .orElse("one value");
    boolean groupMoved = Math.abs(series.episode.size) >= series.notable();
    return series.name()
        + (isInCondition(series)
            ? " has repeated " + value + " since " + figures.time(track.conditionSince)
            : " repeated one value")
        + ", for far longer than it usually does"
        + (track.condition != Condition.FROZEN && groupMoved
            ? ", while its group moved by " + figures.aboutSize(series.episode.size) + "."
            : ".");
  }

  /** The node leaves spikes out of its measure of the noise, and notices it late among them. */
  private static String noise(Series series) {
    Figures figures = new Figures(series);
    Track track = series.track;
    boolean measured =
        isInCondition(series)
            && series.episode.onset == track.conditionSince
            && series.spikeCase.isEmpty()
            && track.marked.isEmpty();
    return series.name()
        + (measured
            ? " has zigzagged by "
                + figures.aboutSize(track.conditionMeasure)
                + " from one reading to the next since "
                + figures.aboutTime(track.conditionSince)
            : " has zigzagged from one reading to the next")
        + ", far more than it usually does.";
  }

  private static String outOfRange(Series series) {
    return series.track.marked.stream()
        .filter(marked -> marked.mark() == Mark.OUT_OF_RANGE)
        .map(marked -> new Reading(marked.time(), marked.value()))
        .findFirst()
        .or(() -> readingInCondition(series))
        .map(reading -> impossible(series, reading))
        .orElse(series.name() + " gave values that " + IMPOSSIBLE);
  }

  private static String impossible(Series series, Reading reading) {
    return series.name()
        + " read "
        + new Figures(series).reading(reading)
        + ", which "
        + IMPOSSIBLE;
  }

  /** Whether the node still says what the episode is about. One may outlast its condition. */
  private static boolean isInCondition(Series series) {
    return Symptom.of(series.track.condition) == series.episode.symptom
        && series.track.conditionUntil == NEVER;
  }

  private static Optional<Reading> readingInCondition(Series series) {
    return series
        .track
        .known
        .lastBefore(NEVER)
        .filter(last -> isInCondition(series) && last.time() >= series.track.conditionSince);
  }

  private static String creep(Series series) {
    Figures figures = new Figures(series);
    if (series.episode.jump != 0) {
      return series.name()
          + " had strayed from its neighbours, and jumped back by "
          + figures.exact(Math.abs(series.episode.jump))
          + " between two readings at "
          + figures.time(series.episode.until)
          + ".";
    }
    Series witness = series.driftWitness();
    List<String> peers =
        witness.peers.list.stream()
            .map(peer -> peer.series)
            .filter(Objects::nonNull)
            .map(other -> other.node.equals(series.node) ? other.name() : other.node.name())
            .toList();
    double size = series.episode.size;
    Series partner = series.node.partnerOf(series);
    boolean measured =
        witness.peers.residual / size > 0
            && isNearLastReading(series)
            && (partner == null || isNearLastReading(partner));
    String crept =
        " has crept "
            + (measured ? new Figures(witness).aboutSize(witness.peers.residual) + " " : "")
            + (size > 0 ? "above" : "below")
            + " its usual place beside "
            + (series.node.apart
                ? "the other rooms"
                : (witness.neighbours.isEmpty() ? "" : peers.size() > 1 ? "nodes " : "node ")
                    + list(peers.subList(0, Math.min(NAMES_SHOWN, peers.size()))))
            + " since "
            + figures.aboutTime(series.episode.onset);
    return partner != null
        ? "The dew point"
            + crept
            + ", which warmer or cooler air cannot do; "
            + series.name()
            + " explains it best."
        : series.name() + crept + ".";
  }

  /** Only then is an estimate from the middle of its ranges worth giving. */
  private static boolean isNearLastReading(Series series) {
    return series
        .track
        .known
        .lastBefore(NEVER)
        .filter(last -> Math.abs(last.value() - series.track.value) <= series.notable())
        .isPresent();
  }

  private static String usualMovement(Excursion excursion) {
    Series sample = excursion.sensors().get(0);
    double change = excursion.expected();
    if (Math.abs(change) < sample.notable() / 10) {
      return "held about steady";
    }
    return (change > 0 ? "rose by " : "fell by ")
        + new Figures(sample).aboutSize(change)
        + (Math.abs(change) > Math.abs(excursion.change()) ? " or more" : "");
  }
}
