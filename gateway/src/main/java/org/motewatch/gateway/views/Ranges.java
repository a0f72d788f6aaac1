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

  public static News.Enclosure exactly(News.Reading reading) {
    long time = reading.time();
    double value = reading.value();
    return new News.Enclosure(
        reading.node(), reading.channel(), time, time, value, value, 0, News.Status.CONFIRMED);
  }

  public static boolean isExact(News.Enclosure range) {
    return range.from() == range.to() && range.low() == range.high();
  }
}
