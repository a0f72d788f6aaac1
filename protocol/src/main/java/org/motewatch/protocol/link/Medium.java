package org.motewatch.protocol.link;

import static org.motewatch.protocol.time.Micros.MILLISECOND;

/** What the link needs to know of a radio or a network connection. */
public interface Medium {
  /** A frame must have room for this much beside its tag. */
  int MIN_UNTAGGED_BYTES = 24;

  int MIN_TAG_BYTES = 4;
  int MAX_TAG_BYTES = 32;

  int maxFrameBytes();

  int tagBytes();

  /** How long a frame of this size is on the air. */
  long airtime(int frameBytes);

  /** How long the far end and the wires may take to answer, beyond the air time. */
  default long turnaround() {
    return 100 * MILLISECOND;
  }

  /** The share of any hour in which one station may send. */
  double dutyCycle();
}
