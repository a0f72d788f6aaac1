package org.motewatch.agent.core;

import org.motewatch.agent.core.relay.WriteRequest;

/** What a node's core asks of its shell. Neither call may call back into the core. */
public interface NodeOutput {
  /** Sends a frame on a link, or to all children when the link is {@code Station.BROADCAST}. */
  void transmit(int link, byte[] frame);

  /** Asks for one atomic change on disk. Confirm each, in order, with {@link NodeCore#written}. */
  void write(WriteRequest request);
}
