package org.motewatch.gateway.alert;

import java.util.Locale;

/** What an alert says of its incident, or of a trouble. */
public enum Event {
  START(""),
  /** It was over by the time it was found. */
  PAST(""),
  REPEAT("Still: "),
  /** The reading is clearly further past the limit than the owner knows. */
  WORSE("Worse: "),
  /** It has another verdict now. */
  CHANGE("Revised: "),
  END("Ended: "),
  WITHDRAWN("Withdrawn: "),
  /** It goes on, as part of a wider event. */
  MERGED("Part of a wider event: "),
  /** It stands for several of one subject. */
  FLAPPING("Again and again: "),
  TROUBLE("Trouble: "),
  TROUBLE_REPEAT("Still in trouble: "),
  TROUBLE_END("Trouble over: "),
  TEST("");

  final String heading;

  Event(String heading) {
    this.heading = heading;
  }

  boolean isFirstWord() {
    return this == START || this == PAST || this == FLAPPING;
  }

  /** Whether it could be taken for an all-clear. */
  boolean isAllClear() {
    return this == END || this == WITHDRAWN;
  }

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
