package org.motewatch.gateway.views;

import static org.motewatch.protocol.time.Micros.NEVER;

import org.motewatch.gateway.core.news.News;

/**
 * What a sensor last gave. News of it may come in any order, and the latest by its own time holds.
 *
 * @param time NEVER if it has given nothing, and then the value is NaN
 * @param lost when the sensor was last found to give no readings; NEVER if it never was
 */
public record LastReading(long time, double value, long lost) {
  public static final LastReading NONE = new LastReading(NEVER, Double.NaN, NEVER);

  public static LastReading of(News.Reading reading) {
    return new LastReading(reading.time(), reading.value(), NEVER);
  }

  public static LastReading of(News.SensorLost loss) {
    return new LastReading(NEVER, Double.NaN, loss.time());
  }

  public boolean exists() {
    return time != NEVER;
  }

  public boolean isLost() {
    return lost != NEVER && (!exists() || lost >= time);
  }

  public LastReading with(LastReading other) {
    LastReading later = isLater(other.time, time) ? other : this;
    return new LastReading(later.time, later.value, isLater(other.lost, lost) ? other.lost : lost);
  }

  private static boolean isLater(long time, long than) {
    return time != NEVER && (than == NEVER || time > than);
  }
}
