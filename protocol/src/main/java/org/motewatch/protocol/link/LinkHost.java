package org.motewatch.protocol.link;

import java.util.List;
import java.util.OptionalLong;
import org.motewatch.protocol.wire.WireFormatException;

/** The core that owns a {@link Station}. The last four calls never reach the gateway. */
public interface LinkHost {
  /** Sends a frame on a link, or to every child when the link is {@link Station#BROADCAST}. */
  void transmit(int link, byte[] frame);

  /**
   * A child's batch is complete. The host calls {@link Station#stored} once it is on disk.
   *
   * @return false if there is no room, so that the child keeps it
   */
  default boolean accept(IncomingBatch batch, long now) {
    return false;
  }

  /** The gateway's time, if this station knows it. */
  default OptionalLong gatewayTime(long now) {
    return OptionalLong.empty();
  }

  /** The parent has these on its disk. */
  default void delivered(List<Parcel> parcels) {}

  /** A handshake is done, with a parent that may have lost all that it was given before. */
  default void welcomed() {}

  default void timeLearned(long now, long gatewayTime) {}

  default void noticeArrived(byte[] notice) throws WireFormatException {}
}
