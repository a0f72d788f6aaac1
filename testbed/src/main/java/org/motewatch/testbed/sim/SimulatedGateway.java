package org.motewatch.testbed.sim;

import org.motewatch.gateway.core.GatewayCore;

/** The gateway's core, with a store that confirms at once. */
interface SimulatedGateway extends SimulatedStation {
  /** With all that has arrived taken in. */
  GatewayCore core();

  /** The readings end at this time. */
  void stopAfter(long lastReading);

  /** Every incident ends, and every range is published. */
  void finish(long lastReading, long now);

  /** Replaces the core with a new one that has only its snapshot. */
  void restart(long now);
}
