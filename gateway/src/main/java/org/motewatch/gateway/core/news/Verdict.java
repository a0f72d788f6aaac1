package org.motewatch.gateway.core.news;

import java.util.Locale;

/** What is wrong or unusual about a reading. */
public enum Verdict {
  FAULT,
  EVENT,
  DOUBTFUL,
  /** The pigeonhole scheme's only verdict. */
  OUTLIER;

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
