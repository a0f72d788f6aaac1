package org.motewatch.gateway.core.news;

import java.util.Locale;

/** The kind of a fault or an event. */
public enum Kind {
  RANGE,
  SPIKE,
  NOISE,
  STUCK,
  OFFSET,
  DRIFT,
  SILENT,
  SHARED,
  LOCAL,
  LIMIT,
  /** For a doubt or an outlier. */
  NONE;

  @Override
  public String toString() {
    return this == NONE ? "" : name().toLowerCase(Locale.ROOT);
  }
}
