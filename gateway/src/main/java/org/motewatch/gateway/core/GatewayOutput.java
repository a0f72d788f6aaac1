package org.motewatch.gateway.core;

import org.motewatch.gateway.core.news.News;
import org.motewatch.gateway.core.snapshot.Shelf;

/** What the gateway's core asks of its shell. No call may call back into the core. */
public interface GatewayOutput {
  /** Sends a frame on a link, or to all children when the link is {@code Station.BROADCAST}. */
  void transmit(int port, int link, byte[] frame);

  /**
   * Asks for records to be kept on disk. Confirm each, in order, with {@link GatewayCore#stored}.
   */
  void store(StoreRequest request);

  void publish(News news);

  default Shelf shelf() {
    return Shelf.NONE;
  }
}
