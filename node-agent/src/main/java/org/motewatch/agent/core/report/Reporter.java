package org.motewatch.agent.core.report;

import org.motewatch.protocol.link.Parcel;
import org.motewatch.protocol.record.NodeRecord;
import org.motewatch.protocol.wire.WireFormatException;

/** A scheme's part of a node. For each window, {@code close} is followed by {@code send}. */
public interface Reporter {
  void sample(long tick, double[] values);

  /** {@code repeats} has a bit for each channel whose value was not read now, but only holds on. */
  default void sample(long tick, double[] values, long repeats) {
    sample(tick, values);
  }

  /**
   * Ends a window.
   *
   * @param last whether no reading will follow
   */
  void close(long tick, boolean last);

  /** Puts the closed window's records in the outbox, and says whether there were any. */
  boolean send(long tick, Occasion occasion);

  /** False while readings are still held back. */
  boolean canFinish();

  /** True if the scheme will merge this record of a child, which is on disk, at its next send. */
  default boolean takeOver(NodeRecord record, Parcel parcel) {
    return false;
  }

  default void notice(byte[] notice) throws WireFormatException {}
}
