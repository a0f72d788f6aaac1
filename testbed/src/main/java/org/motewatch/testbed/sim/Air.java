package org.motewatch.testbed.sim;

import java.util.random.RandomGenerator;

/** Decides the fate of each frame at each of its receivers. Station 0 is the gateway. */
public interface Air {
  /** Whether a frame that would arrive at this time does. */
  boolean carries(int sender, int receiver, byte[] frame, long arrival);

  static Air losing(double share, RandomGenerator random) {
    return (sender, receiver, frame, arrival) -> share == 0 || random.nextDouble() >= share;
  }
}
