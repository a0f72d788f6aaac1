package org.motewatch.gateway.core.state;

import org.motewatch.protocol.record.Condition;

/** What made a channel a candidate. */
public enum Symptom {
  NONE,
  /** A swift change, by a step or continuously. */
  DEPARTURE,
  /** A slow parting from the neighbours. */
  CREEP,
  REPETITION,
  NOISE,
  OUT_OF_RANGE;

  public static Symptom of(Condition condition) {
    return switch (condition) {
      case SOUND -> NONE;
      case REPEATING, FROZEN -> REPETITION;
      case NOISY -> NOISE;
      case OUT_OF_RANGE -> OUT_OF_RANGE;
    };
  }

  /** Whether the node says when it begins and ends. */
  public boolean isCondition() {
    return this == REPETITION || this == NOISE || this == OUT_OF_RANGE;
  }
}
