package org.motewatch.gateway.views;

import static org.motewatch.protocol.time.Micros.NEVER;

import org.motewatch.gateway.core.news.News;

/**
 * What a sensor last gave, and whether it is lost. News of it may come in any order, and the latest
 * by its own time holds.
 *
 * @param time NEVER if it has given nothing, and then the value is NaN
 * @param lost when the sensor was last found to give no readings; NEVER if it never was
 */
public record SensorState(long time, double value, long lost) {
  public static final SensorState NONE = new SensorState(NEVER, Double.NaN, NEVER);

  public static SensorState of(News.Reading reading) {
    return new SensorState(reading.time(), reading.value(), NEVER);
  }

  public static SensorState of(News.SensorLost loss) {
    return new SensorState(NEVER, Double.NaN, loss.time());
  }

  public boolean exists() {
    return time != NEVER;
  }

  public boolean isLost() {
    return lost != NEVER && (!exists() || lost >= time);
  }

  public SensorState with(SensorState other) {
    SensorState later = isLater(other.time, time) ? other : this;
    return new SensorState(later.time, later.value, isLater(other.lost, lost) ? other.lost : lost);
  }

  private static boolean isLater(long time, long than) {
    return time != NEVER && (than == NEVER || time > than);
  }
}
