package org.motewatch.gateway.core.receive;

import org.motewatch.protocol.record.ChannelStatus;
import org.motewatch.protocol.time.Dating;

/** Takes the records that have been dated. */
public interface Dated {
  void add(Delivery delivery, Description description);

  /** A clock mark has come after a record that it dates. */
  default void redate(Delivery was, Delivery is) {}

  /**
   * A status cannot wait for its boot to be described and dated, which may never happen. If it
   * does, the status is added again.
   *
   * @param latest gives each tick the latest time that it can have had
   */
  default void addUndated(String node, String channel, ChannelStatus status, Dating latest) {}

  /** The boot that is not dated must have run earlier than was thought. */
  default void moveUndated(String node, int boot, Dating latest) {}
}
