package org.motewatch.agent.sensor;

import java.math.BigDecimal;

/** Numbers in sensors' text. */
final class Numbers {
  private Numbers() {}

  /** NaN unless the text is a plain decimal number. */
  static double parse(String text) {
    try {
      return new BigDecimal(text.strip()).doubleValue();
    } catch (NumberFormatException e) {
      return Double.NaN;
    }
  }
}
