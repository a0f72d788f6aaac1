package org.motewatch.gateway.core.incident;

import static org.motewatch.protocol.time.Micros.SECOND;

import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import org.motewatch.gateway.core.acts.Assessment;
import org.motewatch.gateway.core.acts.AttributeAct;
import org.motewatch.gateway.core.fuzzy.Acts;
import org.motewatch.gateway.core.state.Episode;
import org.motewatch.gateway.core.state.Series;
import org.motewatch.gateway.core.state.Track;
import org.motewatch.gateway.core.vote.Vote;
import org.motewatch.gateway.core.zone.Excursion;
import org.motewatch.profiles.model.ChannelProfile;
import org.motewatch.protocol.record.ChannelInfo;
import org.motewatch.protocol.record.Condition;
import org.motewatch.protocol.record.Mark;
import org.motewatch.protocol.time.Micros;

/** The sentence that gives an incident's evidence. */
public final class Wording {
  static final String PERHAPS_ROUTINE =
      "It stayed so, and no earlier day is known, so this may be the site's routine.";

  private static final int NAMES_SHOWN = 3;
  private static final DateTimeFormatter MINUTES =
      DateTimeFormatter.ofPattern("HH:mm", Locale.ROOT);
  private static final DateTimeFormatter SECONDS =
      DateTimeFormatter.ofPattern("HH:mm:ss", Locale.ROOT);
  private static final DateTimeFormatter MILLISECONDS =
      DateTimeFormatter.ofPattern("HH:mm:ss.SSS", Locale.ROOT);

  private Wording() {}

  static String ofEpisode(Series series, Assessment assessment) {
    Episode episode = series.episode;
    Track track = series.track;
    return switch (episode.symptom) {
      case DEPARTURE -> departure(series, assessment.acts());
      case CREEP -> creep(series);
      case REPETITION ->
          series.name()
              + " has repeated one value, near "
              + amount(series, track.value)
              + ","
              + since(episode.onset, series)
              + ", far longer than it usually does"
              + (track.condition == Condition.FROZEN
                  ? "."
                  : ", while its group moved by " + size(series, episode.size) + ".");
      case NOISE ->
          series.name()
              + " zigzags by about "
              + size(series, track.conditionMeasure)
              + " from one reading to the next"
              + since(episode.onset, series)
              + ", far more than it usually does.";
      case OUT_OF_RANGE, NONE -> outOfRange(series, track.value);
    };
  }

  static String ofMark(Series series, Track.Marked marked, Assessment assessment) {
    if (marked.mark() == Mark.OUT_OF_RANGE) {
      return outOfRange(series, marked.value());
    }
    String from =
        series.track.isPresent() ? " from about " + amount(series, series.track.value) : "";
    return series.name()
        + " leapt"
        + from
        + " to "
        + amount(series, marked.value())
        + " at "
        + clock(marked.time(), series)
        + " and came straight back; "
        + neighbours(series, assessment.acts().spatial(), List.of())
        + ".";
  }

  static String ofExcursion(Excursion excursion, long now) {
    Series sample = excursion.sensors().get(0);
    return sample.name()
        + (excursion.zone().isEmpty()
            ? " across the site "
            : " across zone " + excursion.zone() + " ")
        + movement(sample, excursion.change())
        + since(now - excursion.length(), sample)
        + ", while "
        + (excursion.byDays() ? "on earlier days at this time it " : "in the other zones it ")
        + movement(sample, excursion.expected())
        + (excursion.byDays() && Math.abs(excursion.expected()) > Math.abs(excursion.change())
            ? " or more."
            : ".");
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

  private static String departure(Series series, Acts acts) {
    Episode episode = series.episode;
    boolean jumped = acts.temporal() < 0.75 && episode.jump != 0;
    String movement =
        jumped
            ? (episode.jump > 0 ? " jumped up by " : " jumped down by ")
                + size(series, episode.jump)
                + " between two readings at "
                + clock(episode.onset, series)
            : " " + movement(series, episode.size) + since(episode.onset, series);
    if (series.node.apart) {
      return series.name()
          + " at node "
          + series.node.name()
          + movement
          + (jumped
              ? "; only time can tell whether that is the room or the sensor."
              : ", continuously and by more than this room usually does.");
    }
    List<String> sharing = Vote.sharing(series).stream().map(other -> other.node.name()).toList();
    return series.name()
        + " at node "
        + series.node.name()
        + movement
        + "; "
        + neighbours(series, acts.spatial(), sharing)
        + otherChannels(series, acts.attribute())
        + ".";
  }

  private static String creep(Series series) {
    boolean byDewPoint = series.node.partnerOf(series) != null;
    Series witness = series.driftWitness();
    List<String> peers =
        witness.peers.list.stream()
            .map(peer -> peer.series)
            .filter(Objects::nonNull)
            .map(other -> other.node.equals(series.node) ? other.name() : other.node.name())
            .toList();
    if (series.episode.jump != 0) {
      return series.name()
          + " had strayed from its neighbours, and jumped back by "
          + size(series, series.episode.jump)
          + " between two readings.";
    }
    double residual = series.episode.size;
    String gap =
        (residual > 0 ? " above" : " below")
            + " its usual place beside "
            + (series.node.apart
                ? "the other rooms"
                : (witness.neighbours.isEmpty() ? "" : peers.size() > 1 ? "nodes " : "node ")
                    + list(peers.subList(0, Math.min(NAMES_SHOWN, peers.size()))))
            + since(series.episode.onset, series);
    return byDewPoint
        ? "The dew point has crept "
            + size(witness, residual)
            + gap
            + ", which warmer or cooler air cannot do; "
            + series.name()
            + " explains it best."
        : series.name() + " has crept " + size(series, residual) + gap + ".";
  }

  private static String movement(Series series, double change) {
    if (Math.abs(change) < series.notable() / 10) {
      return "held steady";
    }
    return (change > 0 ? "rose by " : "fell by ") + size(series, change);
  }

  private static String since(long time, Series series) {
    return " since " + clock(time, series);
  }

  /** To the minute, unless the node reads so often that this would say little. */
  private static String clock(long time, Series series) {
    long period = series.node.period;
    return (period < SECOND ? MILLISECONDS : period < 10 * SECOND ? SECONDS : MINUTES)
            .format(Micros.toInstant(time).atOffset(ZoneOffset.UTC))
        + " UTC";
  }

  private static String outOfRange(Series series, double value) {
    return series.name()
        + " reads "
        + amount(series, value)
        + ", which this kind of sensor cannot measure.";
  }

  private static String neighbours(Series series, double spatial, List<String> sharing) {
    if (!sharing.isEmpty()) {
      return (sharing.size() == 1 ? "node " : "nodes ") + list(sharing) + " moved the same way";
    } else if (spatial > Acts.MEDIUM) {
      return "its neighbours did the same";
    }
    return series.neighbours.stream().anyMatch(Series::isReadable)
        ? "no neighbour did"
        : "there is no neighbour to ask";
  }

  private static String otherChannels(Series series, double attribute) {
    Series partner = AttributeAct.soundPartner(series);
    if (attribute > (Acts.MEDIUM + Acts.HIGH) / 2) {
      return ", and " + (partner == null ? "another channel" : partner.name()) + " followed";
    } else if (partner != null) {
      return ", and " + partner.name() + " did not follow";
    }
    return attribute < Acts.MEDIUM ? ", and the channel that usually follows did not" : "";
  }

  private static String list(List<String> names) {
    int shown = names.size() > NAMES_SHOWN + 1 ? NAMES_SHOWN : names.size() - 1;
    if (shown <= 0) {
      return String.join("", names);
    }
    String last = shown == names.size() - 1 ? names.get(shown) : (names.size() - shown) + " more";
    return String.join(", ", names.subList(0, shown)) + " and " + last;
  }

  private static String size(Series series, double change) {
    return amount(series, Math.abs(change));
  }

  /** To about a tenth of what is notable, since a range says no more. */
  private static String amount(Series series, double value) {
    if (!Double.isFinite(value)) {
      return "an unknown value";
    }
    int decimals =
        (int) Math.min(ChannelInfo.MAX_DECIMALS, Math.ceil(-Math.log10(series.notable() / 5)));
    return withUnit(
        BigDecimal.valueOf(value).setScale(Math.max(0, decimals), RoundingMode.HALF_EVEN),
        series.profile);
  }

  private static String withUnit(BigDecimal value, ChannelProfile profile) {
    return (value.stripTrailingZeros().toPlainString() + " " + profile.unit()).strip();
  }
}
