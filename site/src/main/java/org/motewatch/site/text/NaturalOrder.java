package org.motewatch.site.text;

import java.util.Comparator;

/** Orders names as people do: node 2 before node 10. */
public final class NaturalOrder {
  public static final Comparator<String> NAMES =
      Comparator.comparingInt(String::length).thenComparing(Comparator.naturalOrder());

  private NaturalOrder() {}
}
