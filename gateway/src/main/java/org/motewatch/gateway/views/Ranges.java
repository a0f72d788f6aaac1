package org.motewatch.gateway.views;

import static org.motewatch.protocol.time.Micros.SECOND;

import org.motewatch.gateway.core.news.News;
import org.motewatch.profiles.model.ChannelProfile;

/** The geometry of an enclosure. */
public final class Ranges {
  private Ranges() {}

  /** How far both edges have moved by this time. */
  public static double shift(News.Enclosure range, long time) {
    return range.slope() * (double) (time - range.from()) / (double) SECOND;
  }

  /**
   * The part of a range that may be shown. No reading bears out an assumed range, and its node may
   * have died. So it ends where its slope has taken it clear of where it was last confirmed, or to
   * an end of the sensor's scale.
   */
  public static News.Enclosure shown(News.Enclosure range, ChannelProfile profile) {
    if (range.status() != News.Status.ASSUMED || range.slope() == 0) {
      return range;
    }
    double room = range.slope() > 0 ? profile.max() - range.high() : range.low() - profile.min();
    double reach = Math.max(0, Math.min(range.high() - range.low(), room));
    long length = (long) (reach / Math.abs(range.slope()) * (double) SECOND);
    return new News.Enclosure(
        range.node(),
        range.channel(),
        range.from(),
        range.from() + Math.min(length, range.to() - range.from()),
        range.low(),
        range.high(),
        range.slope(),
        range.status());
  }

  public static boolean isExact(News.Enclosure range) {
    return range.from() == range.to() && range.low() == range.high();
  }
}
