package org.motewatch.gateway.core.acts;

import org.motewatch.gateway.core.fuzzy.Acts;
import org.motewatch.gateway.core.fuzzy.Decision;

/**
 * The case for and against one channel.
 *
 * @param rank 1 or more if it stands out from ordinary behaviour
 * @param strength of the decision, from 0 to 1
 */
public record Assessment(Acts acts, double rank, Decision decision, double strength) {
  /** Grows with how clearly the rules decided and with how far the thing stands out. */
  public double confidence() {
    double clear = strength * (1 - 0.4 / Math.max(1, rank * rank));
    return decision == Decision.DOUBTFUL ? 0.5 : Math.min(0.99, clear);
  }
}
