package org.motewatch.gateway.core.receive;

import static org.motewatch.protocol.time.Micros.SECOND;

import org.motewatch.gateway.core.snapshot.StateIo;
import org.motewatch.protocol.record.Item;
import org.motewatch.protocol.time.Dating;

/**
 * A standing range in the gateway's time and the channel's unit.
 *
 * @param slope per second
 */
public record Band(long from, double low, double high, double slope) {
  public static final Band BLANK = new Band(0, 0, 0, 0);

  public static Band of(Item.Range range, Description description, Dating dating) {
    int channel = range.channel();
    double perSecond =
        range.shift(range.tick() + SECOND, description.node().period()) / (1 + dating.drift());
    return new Band(
        dating.timeAt(range.tick()),
        description.value(channel, (double) range.low()),
        description.value(channel, (double) (range.low() + range.width())),
        description.value(channel, perSecond));
  }

  public double middleAt(long time) {
    return (low + high) / 2 + shift(time);
  }

  public double halfWidth() {
    return (high - low) / 2;
  }

  static Band unknownFrom(long time) {
    return new Band(time, Double.NaN, Double.NaN, Double.NaN);
  }

  boolean isUnknown() {
    return Double.isNaN(low);
  }

  Band notBefore(long time) {
    return time <= from ? this : new Band(time, low + shift(time), high + shift(time), slope);
  }

  private double shift(long time) {
    return slope * (double) (time - from) / (double) SECOND;
  }

  public Band transfer(StateIo io) {
    return new Band(io.i64(from), io.f64(low), io.f64(high), io.f64(slope));
  }
}
