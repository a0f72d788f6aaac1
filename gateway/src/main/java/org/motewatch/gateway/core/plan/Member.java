package org.motewatch.gateway.core.plan;

/**
 * A node of the site.
 *
 * @param x in metres; NaN, like {@code y}, where the position is not known
 * @param zone empty where the owner gave none
 * @param parent its usual relay, or 0 for the gateway
 */
public record Member(int id, String name, double x, double y, String zone, int parent) {
  public boolean isPlaced() {
    return !Double.isNaN(x);
  }
}
