package org.motewatch.gateway.core.state;

import java.util.Arrays;
import java.util.List;
import java.util.function.ToDoubleFunction;

/** Medians of the few dozen values of one group, taken many times in each window. */
public final class Medians {
  private static final double ROUNDING = 1e-9;

  private Medians() {}

  /** Of the first {@code count} values, which it sorts; 0 if there are none. */
  public static double of(double[] values, int count) {
    Arrays.sort(values, 0, count);
    return count == 0 ? 0 : (values[(count - 1) / 2] + values[count / 2]) / 2;
  }

  public static <T> double of(List<T> items, ToDoubleFunction<T> value) {
    double[] values = new double[items.size()];
    for (int i = 0; i < values.length; i++) {
      values[i] = value.applyAsDouble(items.get(i));
    }
    return of(values, values.length);
  }

  /** The value with no more than half of the weight on either side. */
  public static double weighted(double[] values, double[] weights, int count) {
    double best = values[0];
    double leastImbalance = Double.POSITIVE_INFINITY;
    double low = Double.NEGATIVE_INFINITY;
    double high = Double.POSITIVE_INFINITY;
    for (int i = 0; i < count; i++) {
      double value = values[i];
      if (value < low || value > high) {
        continue;
      }
      double balance = 0;
      for (int j = 0; j < count; j++) {
        // Unlike a comparison, this gives the processor no branch to guess wrong.
        balance += values[j] == value ? 0 : Math.copySign(weights[j], values[j] - value);
      }
      double imbalance = Math.abs(balance) - weights[i];
      if (imbalance < -ROUNDING * weights[i]) {
        return value;
      } else if (imbalance < leastImbalance) {
        leastImbalance = imbalance;
        best = value;
      }
      low = balance > 0 ? value : low;
      high = balance < 0 ? value : high;
    }
    return best;
  }
}
