package org.motewatch.site.layout;

/** A position in metres, NaN where it is not known, and a zone, empty where there is none. */
public record Place(double x, double y, String zone) {
  public static final Place UNKNOWN = new Place(Double.NaN, Double.NaN, "");

  public boolean isKnown() {
    return !Double.isNaN(x);
  }

  public double distanceTo(Place other) {
    return Math.sqrt((x - other.x) * (x - other.x) + (y - other.y) * (y - other.y));
  }
}
