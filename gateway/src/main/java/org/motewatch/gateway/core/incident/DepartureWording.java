package org.motewatch.gateway.core.incident;

import static org.motewatch.protocol.time.Micros.NEVER;

import java.util.List;
import java.util.Optional;
import org.motewatch.gateway.core.acts.AttributeAct;
import org.motewatch.gateway.core.fuzzy.Acts;
import org.motewatch.gateway.core.state.Episode;
import org.motewatch.gateway.core.state.Series;
import org.motewatch.gateway.core.vote.Vote;

/**
 * The reason for a swift change. The acts weigh each channel against its group, which is not what a
 * plot shows, so a channel is only said to have moved or stayed where its own readings say so.
 */
final class DepartureWording {
  /** A temporal act under this says that the change came at a stroke. */
  private static final double ABRUPT = 0.75;

  /** An attribute act over this says that another channel followed. */
  private static final double FOLLOWED = (Acts.MEDIUM + Acts.HIGH) / 2;

  private DepartureWording() {}

  static String of(Series series, Acts acts) {
    Episode episode = series.episode;
    boolean jumped = acts.temporal() < ABRUPT && episode.jump != 0;
    Optional<Move> move =
        jumped ? Optional.empty() : Move.ofAtLeast(series, episode.onset, episode.size / 2);
    String start =
        series.name()
            + " at node "
            + series.node.name()
            + (jumped
                ? jump(series)
                : move.map(known -> " " + known.verb() + " " + known.withTimes())
                    .orElseGet(() -> unmeasured(series)));
    if (series.node.apart) {
      return start
          + (jumped
              ? "; only time can tell whether that is the room or the sensor."
              : ", which is more than this room usually does.");
    }
    return start
        + "; "
        + neighbours(series, jumped ? episode.jump : episode.size)
        + otherChannels(series, acts.attribute(), move)
        + ".";
  }

  private static String jump(Series series) {
    Figures figures = new Figures(series);
    return (series.episode.jump > 0 ? " jumped up by " : " jumped down by ")
        + figures.exact(Math.abs(series.episode.jump))
        + " between two readings at "
        + figures.time(series.episode.onset);
  }

  /** The size would come from ranges, which may have run on where readings were missing. */
  private static String unmeasured(Series series) {
    return (series.episode.size > 0 ? " went above" : " went below")
        + " the level expected of it, from "
        + new Figures(series).aboutTime(series.episode.onset);
  }

  private static String neighbours(Series series, double size) {
    List<Series> sharing = Vote.sharing(series);
    List<String> seen =
        sharing.stream()
            .filter(
                other ->
                    Move.ofAtLeast(
                            other, series.episode.onset, Math.copySign(other.notable() / 2, size))
                        .isPresent())
            .map(other -> other.node.name())
            .toList();
    if (!seen.isEmpty()) {
      return (seen.size() == 1 ? "node " : "nodes ") + Wording.list(seen) + " moved the same way";
    } else if (!sharing.isEmpty()) {
      return (sharing.size() == 1 ? "a neighbour seems" : "its neighbours seem") + " to share it";
    }
    return Wording.unshared(
        series,
        other ->
            other.motion.change / size > 0.5
                || Move.ofAtLeast(other, series.episode.onset, size / 2).isPresent());
  }

  private static String otherChannels(Series series, double attribute, Optional<Move> own) {
    Series partner = AttributeAct.soundPartner(series);
    Optional<Move> known =
        partner == null
            ? Optional.empty()
            : Move.between(
                partner, series.episode.onset, own.map(move -> move.to().time() + 1).orElse(NEVER));
    if (partner == null || known.isEmpty()) {
      String other = partner == null ? "another channel" : partner.name();
      if (attribute > FOLLOWED) {
        return ", and " + other + " seems to have followed";
      }
      return attribute < Acts.MEDIUM
          ? ", and "
              + (partner == null ? "the channel that usually follows" : other)
              + " does not bear it out"
          : "";
    }
    Move move = known.get();
    String verb = " went ";
    if (attribute > FOLLOWED && !move.isSmall()) {
      verb = " followed, ";
    } else if (move.isSmall() && Math.abs(partner.motion.change) < partner.notable() / 2) {
      verb = " hardly moved, ";
    }
    return ", and " + partner.name() + verb + own.map(move::beside).orElseGet(move::withTimes);
  }
}
