package org.motewatch.gateway.core.incident;

import java.util.Optional;
import org.motewatch.gateway.core.state.KnownReadings;
import org.motewatch.gateway.core.state.KnownReadings.Reading;
import org.motewatch.gateway.core.state.Series;

/** What a channel did from one of its known readings to a later one. */
record Move(Series series, Reading from, Reading to) {
  /**
   * From before an onset to the last reading that has gone at least so far, in the direction of the
   * sign.
   */
  static Optional<Move> ofAtLeast(Series series, long onset, double least) {
    KnownReadings known = series.track.known;
    return known
        .lastBefore(onset)
        .flatMap(
            from ->
                known.all().stream()
                    .filter(to -> to.time() >= onset)
                    .map(to -> new Move(series, from, to))
                    .filter(move -> move.size() / least >= 1)
                    .reduce((a, b) -> b));
  }

  /** From before an onset, or else from the oldest reading, to the last one before an end. */
  static Optional<Move> between(Series series, long onset, long end) {
    KnownReadings known = series.track.known;
    return known
        .lastBefore(onset)
        .or(() -> known.all().stream().findFirst())
        .flatMap(
            from ->
                known
                    .lastBefore(end)
                    .filter(to -> to.time() >= onset && to.time() > from.time())
                    .map(to -> new Move(series, from, to)));
  }

  double size() {
    return to.value() - from.value();
  }

  boolean isSmall() {
    return Math.abs(size()) < series.notable() / 2;
  }

  String verb() {
    return size() == 0 ? "went" : size() > 0 ? "rose" : "fell";
  }

  String withTimes() {
    Figures figures = new Figures(series);
    return "from " + figures.reading(from) + " to " + figures.reading(to);
  }

  /** For a sentence that has given the times of another move already. */
  String beside(Move other) {
    Figures figures = new Figures(series);
    return from.time() == other.from.time() && to.time() == other.to.time()
        ? "from " + figures.exact(from.value()) + " to " + figures.exact(to.value())
        : withTimes();
  }
}
