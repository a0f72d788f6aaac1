package org.motewatch.gateway.views;

import org.motewatch.gateway.core.news.News;
import org.motewatch.profiles.model.ChannelProfile;

/** A range at one moment, as it is shown. Both ends are NaN where none is known. */
public record Bounds(double low, double high) {
  public static final Bounds UNKNOWN = new Bounds(Double.NaN, Double.NaN);

  /** To the channel's resolution, and no finer than a hundredth of the range. */
  public static Bounds of(News.Enclosure range, long time, ChannelProfile profile) {
    double shift = Ranges.shift(range, time);
    double width = range.high() - range.low();
    int decimals = profile.decimals();
    if (width > 0) {
      decimals = Math.min(decimals, Math.max(0, 2 - (int) Math.floor(Math.log10(width))));
    }
    return new Bounds(
        rounded(range.low() + shift, decimals), rounded(range.high() + shift, decimals));
  }

  public boolean isKnown() {
    return !Double.isNaN(low);
  }

  static double rounded(double value, int decimals) {
    double scale = Math.pow(10, decimals);
    return Math.rint(value * scale) / scale + 0.0;
  }
}
