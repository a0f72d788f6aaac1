package org.motewatch.agent.core.cluster;

import java.util.ArrayList;
import java.util.List;
import org.motewatch.agent.core.regress.Line;
import org.motewatch.agent.core.regress.Reading;
import org.motewatch.agent.core.screen.Screen;
import org.motewatch.protocol.cluster.Cluster;
import org.motewatch.protocol.cluster.Clustering;
import org.motewatch.protocol.record.Item;
import org.motewatch.protocol.wire.RecordCodec;

/** Puts ranges around a stretch of readings. The last of them is to stand for readings to come. */
record RangeFit(
    int channel, Screen screen, long period, int theta, RecentReadings recent, boolean broken) {
  /** In counts. Keeps a reading inside its range after the gateway's own rounding. */
  static final double GUARD = 1e-3;

  /** A stretch is cut in two when one range around it would be this many margins wide. */
  private static final double BEND_IN_MARGINS = 2;

  /** The same for a stretch that is over, whose range need not foretell anything. */
  private static final double PAST_BEND_IN_MARGINS = 4;

  /**
   * One range, up to its last reading.
   *
   * @param exceptions the readings that it leaves out, to be sent exactly
   * @param bounds what its readings bear out
   */
  record Piece(Item.Range range, List<Reading> exceptions, long lastTick, Bounds bounds) {}

  /** In the order of time. The stretch ends with the latest of the recent readings. */
  List<Piece> cover(List<Reading> stretch) {
    List<Piece> pieces = new ArrayList<>();
    coverToStand(stretch, pieces);
    return pieces;
  }

  /** In counts, once the range's slope is taken out. */
  static double residual(Reading reading, Item.Range line, Screen screen, long period) {
    return reading.value() * screen.countsPerUnit() - line.shift(reading.tick(), period);
  }

  private void coverToStand(List<Reading> stretch, List<Piece> pieces) {
    int size = stretch.size();
    double own = Line.through(stretch).slope();
    double bend = BEND_IN_MARGINS * recent.margin(broken);
    double trend = recent.trend();
    double slope = spread(stretch, trend) > bend ? own : trend;
    boolean rests = recent.restsAfterLeap(slope, period);
    int past = size > 3 && spread(stretch, own) > bend ? size / 2 : rests ? size - 1 : 0;
    if (past > 0) {
      coverPast(stretch.subList(0, past), pieces);
      coverToStand(stretch.subList(past, size), pieces);
      return;
    }
    Bounds bounds = Bounds.around(recent.all().size() > size ? recent.all() : stretch, screen);
    // What may leap at any time, as light and wind do, has no trend to go on with.
    Piece sloped = standing(stretch, rests || !screen.profile().smooth() ? 0 : slope, bounds);
    pieces.add(isBorneOut(sloped) ? sloped : trimmed(standing(stretch, 0, bounds)));
  }

  private void coverPast(List<Reading> stretch, List<Piece> pieces) {
    int size = stretch.size();
    double own = Line.through(stretch).slope();
    if (size > 3 && spread(stretch, own) > PAST_BEND_IN_MARGINS * recent.margin(broken)) {
      coverPast(stretch.subList(0, size / 2), pieces);
      coverPast(stretch.subList(size / 2, size), pieces);
      return;
    }
    Piece sloped = past(stretch, own);
    pieces.add(isBorneOut(sloped) ? sloped : trimmed(past(stretch, 0)));
  }

  /** The NOCs around the line become the range, and the OCCs exact readings. */
  private Piece standing(List<Reading> stretch, double slope, Bounds bounds) {
    Item.Range line = line(stretch, slope);
    List<Cluster<Reading>> residuals = new ArrayList<>();
    for (Reading reading : stretch) {
      residuals.add(Cluster.point(reading, residual(reading, line, screen, period)));
    }
    double sum = 0;
    for (Reading reading : recent.present()) {
      sum += residual(reading, line, screen, period);
    }
    double margin = recent.halfWidth(broken) * screen.countsPerUnit();
    double low = sum / recent.present().size() - margin;
    double high = sum / recent.present().size() + margin;
    List<Reading> exceptions = new ArrayList<>();
    for (Cluster<Reading> cluster : Clustering.mergeWithFloor(residuals, margin)) {
      boolean sticksOut = cluster.low(0) < low + GUARD || cluster.high(0) > high - GUARD;
      if (sticksOut && cluster.isOutlierCandidate(theta) && !broken) {
        exceptions.addAll(cluster.members());
      } else {
        low = Math.min(low, cluster.low(0) - 2 * GUARD);
        high = Math.max(high, cluster.high(0) + 2 * GUARD);
      }
    }
    return new Piece(between(low, high, line), exceptions, lastTick(stretch), bounds);
  }

  /** It keeps the tolerance, since the gateway learns one that is not stated from the widths. */
  private Piece past(List<Reading> stretch, double slope) {
    Item.Range line = line(stretch, slope);
    double low = Double.POSITIVE_INFINITY;
    double high = Double.NEGATIVE_INFINITY;
    for (Reading reading : stretch) {
      low = Math.min(low, residual(reading, line, screen, period) - 2 * GUARD);
      high = Math.max(high, residual(reading, line, screen, period) + 2 * GUARD);
    }
    double spare = Math.max(0, screen.tolerance() * screen.countsPerUnit() - (high - low) / 2);
    return new Piece(
        between(low - spare, high + spare, line),
        List.of(),
        lastTick(stretch),
        Bounds.around(stretch, screen));
  }

  private boolean isBorneOut(Piece piece) {
    return piece.bounds().allow(piece.range(), piece.range().tick(), period)
        && piece.bounds().allow(piece.range(), piece.lastTick(), period);
  }

  private static Piece trimmed(Piece level) {
    return new Piece(
        level.bounds().trim(level.range()), level.exceptions(), level.lastTick(), level.bounds());
  }

  private Item.Range line(List<Reading> stretch, double slope) {
    long counts = screen.counts(slope * (double) (Item.Range.SLOPE_PERIODS * period));
    long carried = Math.max(-RecordCodec.MAX_COUNT, Math.min(RecordCodec.MAX_COUNT, counts));
    return new Item.Range(channel, stretch.get(0).tick(), 0, 0, carried);
  }

  private Item.Range between(double low, double high, Item.Range line) {
    long bottom = (long) Math.floor(low);
    return new Item.Range(
        channel, line.tick(), bottom, (long) Math.ceil(high) - bottom, line.slope());
  }

  private static long lastTick(List<Reading> stretch) {
    return stretch.get(stretch.size() - 1).tick();
  }

  private static double spread(List<Reading> readings, double slope) {
    double min = Double.POSITIVE_INFINITY;
    double max = Double.NEGATIVE_INFINITY;
    for (Reading reading : readings) {
      double level = reading.value() - slope * (double) (reading.tick() - readings.get(0).tick());
      min = Math.min(min, level);
      max = Math.max(max, level);
    }
    return max - min;
  }
}
