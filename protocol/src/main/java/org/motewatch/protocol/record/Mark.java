package org.motewatch.protocol.record;

/** What the node thinks of a single reading. */
public enum Mark {
  NONE,
  /** Far from the regression line, to which the channel then returned. */
  SPIKE,
  /** Outside what the sensor can measure. */
  OUT_OF_RANGE
}
