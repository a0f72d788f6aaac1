package org.motewatch.gateway.core.fuzzy;

/** The linguistic terms of every act and of the result: triangles that sum to one. */
public enum Term {
  LOW(Acts.LOW),
  MEDIUM(Acts.MEDIUM),
  HIGH(Acts.HIGH);

  private final double peak;

  Term(double peak) {
    this.peak = peak;
  }

  double membership(double value) {
    return Math.max(0, 1 - 2 * Math.abs(value - peak));
  }
}
