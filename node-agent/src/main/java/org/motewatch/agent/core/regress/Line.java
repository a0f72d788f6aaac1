package org.motewatch.agent.core.regress;

import java.util.List;

/**
 * A least-squares line through the mean of some readings.
 *
 * @param slope per tick
 * @param slopeError the standard error of the slope; infinite with fewer than three readings
 */
public record Line(double meanTick, double meanValue, double slope, double slopeError) {
  public static Line through(List<Reading> readings) {
    int n = readings.size();
    // One copy is quicker than a list that is asked for each reading four times.
    Reading[] all = readings.toArray(new Reading[n]);
    long origin = all[0].tick();
    double meanTick = 0;
    double meanValue = 0;
    for (Reading reading : all) {
      meanTick += (double) (reading.tick() - origin);
      meanValue += reading.value();
    }
    meanTick /= n;
    meanValue /= n;
    double tickSquares = 0;
    double products = 0;
    double valueSquares = 0;
    for (Reading reading : all) {
      double t = (double) (reading.tick() - origin) - meanTick;
      double v = reading.value() - meanValue;
      tickSquares += t * t;
      products += t * v;
      valueSquares += v * v;
    }
    double slope = tickSquares > 0 ? products / tickSquares : 0;
    double error =
        n > 2
            ? Math.sqrt(Math.max(0, valueSquares - slope * products) / (n - 2) / tickSquares)
            : Double.POSITIVE_INFINITY;
    return new Line((double) origin + meanTick, meanValue, slope, error);
  }

  public double at(long tick) {
    return meanValue + slope * ((double) tick - meanTick);
  }
}
