package org.motewatch.protocol.record;

/**
 * An owner's limit: a value above or below {@code threshold} raises an alarm.
 *
 * @param duration for how long every reading must be past it first; 0 if one reading is enough
 */
public record Limit(boolean above, double threshold, long duration) {
  public Limit(boolean above, double threshold) {
    this(above, threshold, 0);
  }

  /** How far past the limit a value is; zero or less when it is not. */
  public double excess(double value) {
    return above ? value - threshold : threshold - value;
  }
}
