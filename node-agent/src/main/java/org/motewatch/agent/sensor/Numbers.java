package org.motewatch.agent.sensor;

import java.math.BigDecimal;

/** Numbers in sensors' text. */
public final class Numbers {
  private static final int LONGEST = 100;

  private Numbers() {}

  /** NaN unless the text is a plain decimal number. */
  public static double parse(String text) {
    try {
      double value =
          text.length() > LONGEST ? Double.NaN : new BigDecimal(text.strip()).doubleValue();
      return Double.isInfinite(value) ? Double.NaN : value;
    } catch (NumberFormatException e) {
      return Double.NaN;
    }
  }
}
