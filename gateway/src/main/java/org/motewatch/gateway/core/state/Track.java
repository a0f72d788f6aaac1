package org.motewatch.gateway.core.state;

import static org.motewatch.protocol.time.Micros.NEVER;

import java.util.ArrayList;
import org.jspecify.annotations.Nullable;
import org.motewatch.gateway.core.receive.Band;
import org.motewatch.gateway.core.receive.Description;
import org.motewatch.gateway.core.snapshot.StateIo;
import org.motewatch.protocol.record.Condition;
import org.motewatch.protocol.record.Item;
import org.motewatch.protocol.record.LastReading;
import org.motewatch.protocol.record.Mark;
import org.motewatch.protocol.time.Dating;

/** What one channel did in the window that is being judged, as far as the radio has said. */
public final class Track {
  /** A reading that its node marked. */
  public record Marked(long time, double value, Mark mark) {}

  /** A lasting new level, {@code periods} after the last reading on the old one. */
  public record Jump(long time, double size, long periods) {}

  /** A stretch of the window in which the middle of one range went from one value to another. */
  private record Piece(long from, long to, double first, double last) {}

  /** The middle of the ranges, averaged since the last jump; NaN if no range covers the window. */
  public double value = Double.NaN;

  public double halfWidth;

  /** The last time in the window that a range covers. */
  public long coveredTo;

  public final ArrayList<Marked> marked = new ArrayList<>();
  public final ArrayList<Jump> jumps = new ArrayList<>();
  public final KnownReadings known = new KnownReadings();

  /** A condition stays for the window in which it ends, so that a short one is judged too. */
  public Condition condition = Condition.SOUND;

  public long conditionSince;
  public long conditionUntil = NEVER;
  public double conditionMeasure;

  private final ArrayList<Piece> pieces = new ArrayList<>();
  private boolean standing;
  private Band band = Band.BLANK;
  private long countedFrom;
  private double weight;
  private double valueSum;
  private double halfWidthSum;

  public boolean isPresent() {
    return !Double.isNaN(value);
  }

  /** How far a marked reading lies from the standing range's middle. */
  public double distanceOf(Marked reading) {
    return isPresent() ? reading.value() - value : Double.POSITIVE_INFINITY;
  }

  /** Where the channel stood at the end of the window. */
  public double latest() {
    return pieces.isEmpty() ? value : pieces.get(pieces.size() - 1).last();
  }

  /** The first of the window's jumps that no later one outdoes by half. */
  public @Nullable Jump firstLargeJump() {
    Jump largest = null;
    for (Jump jump : jumps) {
      largest =
          largest == null || Math.abs(jump.size()) > 1.5 * Math.abs(largest.size())
              ? jump
              : largest;
    }
    return largest;
  }

  /** The first jump after a time that undoes more than half of a change. */
  public @Nullable Jump jumpAgainst(double change, long after) {
    for (Jump jump : jumps) {
      if (jump.size() / change < -0.5 && jump.time() > after) {
        return jump;
      }
    }
    return null;
  }

  /** When it was first past {@code bound} in a direction; NEVER if it was not. */
  public long firstPast(double bound, double direction) {
    for (Piece piece : pieces) {
      if ((piece.first() - bound) * direction > 0) {
        return piece.from();
      } else if ((piece.last() - bound) * direction > 0) {
        return crossing(piece, bound);
      }
    }
    return NEVER;
  }

  /** When it was last past {@code bound} in a direction; NEVER if it was not. */
  public long lastPast(double bound, double direction) {
    for (int i = pieces.size() - 1; i >= 0; i--) {
      Piece piece = pieces.get(i);
      if ((piece.last() - bound) * direction > 0) {
        return piece.to() - 1;
      } else if ((piece.first() - bound) * direction > 0) {
        return crossing(piece, bound);
      }
    }
    return NEVER;
  }

  private static long crossing(Piece piece, double bound) {
    return piece.from()
        + (long)
            ((double) (piece.to() - piece.from())
                * (bound - piece.first())
                / (piece.last() - piece.first()));
  }

  void begin(long windowStart) {
    pieces.clear();
    marked.clear();
    jumps.clear();
    if (conditionUntil != NEVER) {
      forgetCondition();
    }
    countedFrom = windowStart;
    weight = 0;
    valueSum = 0;
    halfWidthSum = 0;
  }

  void add(Item item, Description description, Dating dating) {
    long time = dating.timeAt(item.tick());
    if (item instanceof Item.Range range) {
      count(time);
      band = Band.of(range, description, dating);
      standing = true;
    } else if (item instanceof Item.End) {
      stop(time + 1);
    } else if (item instanceof Item.Exact exact && exact.mark() != Mark.NONE) {
      marked.add(
          new Marked(
              time, description.value(item.channel(), (double) exact.value()), exact.mark()));
      known.forget(time);
    } else if (item instanceof Item.Step step) {
      jumps.add(
          new Jump(time, description.value(item.channel(), (double) step.size()), step.periods()));
      countedFrom = Math.max(countedFrom, time);
    } else if (item instanceof Item.State state && state.condition() == Condition.SOUND) {
      conditionUntil = time;
    } else if (item instanceof Item.State state) {
      condition = state.condition();
      conditionSince = time;
      conditionUntil = NEVER;
      conditionMeasure = description.value(item.channel(), (double) state.measure());
    }
  }

  /** After the report's items. The last reading before {@code onset} is kept. */
  void add(LastReading reading, Description description, Dating dating, long onset) {
    long time = dating.timeAt(reading.tick());
    if (marked.stream().noneMatch(one -> one.time() == time)) {
      double read = description.value(reading.channel(), (double) reading.value());
      known.add(new KnownReadings.Reading(time, read), onset);
    }
  }

  /** No range stands from this time on. */
  void stop(long time) {
    count(time);
    if (standing) {
      coveredTo = time - 1;
    }
    standing = false;
  }

  void forgetCondition() {
    condition = Condition.SOUND;
    conditionUntil = NEVER;
  }

  /** An overdue node's range is no longer even assumed. */
  void end(long windowEnd, boolean overdue) {
    count(windowEnd);
    if (standing && !overdue) {
      coveredTo = windowEnd - 1;
    }
    value = weight > 0 && !overdue ? valueSum / weight : Double.NaN;
    halfWidth = weight > 0 ? halfWidthSum / weight : halfWidth;
  }

  boolean isStanding() {
    return standing;
  }

  private void count(long until) {
    long from = Math.max(countedFrom, band.from());
    if (standing && until > from) {
      double length = (double) (until - from);
      pieces.add(new Piece(from, until, band.middleAt(from), band.middleAt(until)));
      weight += length;
      valueSum += length * band.middleAt(from + (until - from) / 2);
      halfWidthSum += length * band.halfWidth();
      countedFrom = until;
    }
  }

  void transfer(StateIo io) {
    halfWidth = io.f64(halfWidth);
    coveredTo = io.i64(coveredTo);
    condition = io.constant(condition);
    conditionSince = io.i64(conditionSince);
    conditionUntil = io.i64(conditionUntil);
    conditionMeasure = io.f64(conditionMeasure);
    standing = io.flag(standing);
    band = band.transfer(io);
    if (io.version() > 1) {
      known.transfer(io);
    }
  }
}
