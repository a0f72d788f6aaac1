package org.motewatch.testbed.sim;

/** The shell around one core, with a disk that confirms at once. Times are the simulation's. */
interface SimulatedStation {

  void receive(byte[] frame, long now);

  void advance(long now);

  long wakeAt();
}
