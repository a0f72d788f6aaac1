package org.motewatch.gateway.core.plan;

/**
 * A node of the site.
 *
 * @param x in metres; NaN, like {@code y}, where the position is not known
 * @param zone empty where the owner gave none
 */
public record Member(int id, String name, double x, double y, String zone) {
  public boolean isPlaced() {
    return !Double.isNaN(x);
  }
}
