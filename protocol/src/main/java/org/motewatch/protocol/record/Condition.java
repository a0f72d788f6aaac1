package org.motewatch.protocol.record;

/** Lasting trouble that the gateway could not see in a range. */
public enum Condition {
  SOUND,
  /** Repeats one value for longer than usual, which a coarse sensor in still air may do. */
  REPEATING,
  /** Repeats one value for longer than a working sensor of its kind can. */
  FROZEN,
  NOISY,
  OUT_OF_RANGE
}
