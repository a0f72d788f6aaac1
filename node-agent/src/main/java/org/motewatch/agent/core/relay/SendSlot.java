package org.motewatch.agent.core.relay;

import java.util.random.RandomGenerator;

/**
 * When a node sends within a window's grace: leaves first, so that each relay packs all that is
 * below it into one batch.
 *
 * @param height hops from this node down to its farthest leaf
 * @param levels hops from the gateway down to the site's farthest leaf
 */
public record SendSlot(int height, int levels) {
  /** Siblings spread over the first half of the slot, and the rest is left for retries. */
  public long delay(long grace, RandomGenerator random) {
    long slot = grace / (levels + 1);
    return height * slot + random.nextLong(slot / 2 + 1);
  }
}
