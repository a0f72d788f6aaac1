package org.motewatch.gateway.core.news;

import org.motewatch.gateway.core.snapshot.StateIo;
import org.motewatch.protocol.record.Limit;

/**
 * The readings of one channel in a stretch of time, apart from those from {@code sparedLow} to
 * {@code sparedHigh}, which a limit does not concern.
 */
public record Span(
    String node, String channel, long from, long to, double sparedLow, double sparedHigh) {
  public static final Span BLANK = of("", "", 0, 0);

  public static Span of(String node, String channel, long from, long to) {
    return new Span(node, channel, from, to, Double.NaN, Double.NaN);
  }

  public Span onlyPast(Limit limit) {
    return limit.above()
        ? new Span(node, channel, from, to, Double.NEGATIVE_INFINITY, limit.threshold())
        : new Span(node, channel, from, to, limit.threshold(), Double.POSITIVE_INFINITY);
  }

  public boolean covers(long time, double value) {
    return time >= from && time <= to && !(value >= sparedLow && value <= sparedHigh);
  }

  public Span transfer(StateIo io) {
    return new Span(
        io.text(node),
        io.text(channel),
        io.i64(from),
        io.i64(to),
        io.f64(sparedLow),
        io.f64(sparedHigh));
  }
}
