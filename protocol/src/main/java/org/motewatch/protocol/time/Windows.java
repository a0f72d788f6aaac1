package org.motewatch.protocol.time;

import static org.motewatch.protocol.time.Micros.MINUTE;

/**
 * The windows that a whole site shares, counted from 1970 in the gateway's time. Since all nodes
 * close theirs together, a relay can pack its children's news with its own.
 *
 * @param length of one window
 */
public record Windows(long length) {
  public Windows {
    if (length <= 0) {
      throw new IllegalArgumentException("a window must have a length");
    }
  }

  public long indexAt(long time) {
    return Math.floorDiv(time, length);
  }

  public long start(long index) {
    return index * length;
  }

  public long end(long index) {
    return start(index + 1);
  }

  /** How long a window's news has to climb the tree. */
  public long grace() {
    return Math.min(length / 2, Math.max(length / 8, MINUTE));
  }

  public long deadline(long index) {
    return end(index) + grace();
  }
}
