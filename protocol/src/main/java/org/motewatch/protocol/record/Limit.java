package org.motewatch.protocol.record;

/** An owner's limit: a value above or below {@code threshold} raises an alarm. */
public record Limit(boolean above, double threshold) {
  /** How far past the limit a value is; zero or less when it is not. */
  public double excess(double value) {
    return above ? value - threshold : threshold - value;
  }
}
