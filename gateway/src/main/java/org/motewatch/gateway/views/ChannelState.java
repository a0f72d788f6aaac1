package org.motewatch.gateway.views;

import org.motewatch.profiles.model.ChannelProfile;

/**
 * What is known of a channel now.
 *
 * @param isCurrent whether the last reading still stands for the present
 * @param range that the present reading is taken to lie in
 */
public record ChannelState(
    ChannelProfile profile, SensorState last, boolean isCurrent, Bounds range) {
  /** For a channel whose profile does not give its resolution. */
  public static final int MOST_DECIMALS = 9;

  /** Nothing is known of its present. */
  public static ChannelState past(ChannelProfile profile, SensorState last) {
    return new ChannelState(profile, last, false, Bounds.UNKNOWN);
  }

  public String name() {
    return profile.name();
  }

  public boolean isStale() {
    return !isCurrent && !range.isKnown();
  }

  /** The last reading while it is current, or else NaN. */
  public double value() {
    return isCurrent ? last.value() : Double.NaN;
  }
}
