package org.motewatch.gateway.views;

import static org.motewatch.protocol.time.Micros.SECOND;

import org.motewatch.gateway.core.news.News;

/** The geometry of an enclosure. */
public final class Ranges {
  private Ranges() {}

  /** How far both edges have moved by this time. */
  public static double shift(News.Enclosure range, long time) {
    return range.slope() * (double) (time - range.from()) / (double) SECOND;
  }

  public static boolean isExact(News.Enclosure range) {
    return range.from() == range.to() && range.low() == range.high();
  }
}
