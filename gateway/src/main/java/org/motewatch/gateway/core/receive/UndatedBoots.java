package org.motewatch.gateway.core.receive;

import static org.motewatch.protocol.time.Micros.NEVER;
import static org.motewatch.protocol.time.Micros.SECOND;

import org.motewatch.protocol.record.ChannelStatus;
import org.motewatch.protocol.record.NodeRecord;
import org.motewatch.protocol.time.Dating;

/**
 * Dates the statuses of a boot that cannot be read, as well as is known: no record was made after
 * it arrived, nor after the node's next boot began.
 */
final class UndatedBoots {
  private final Dated deliveries;

  UndatedBoots(Dated deliveries) {
    this.deliveries = deliveries;
  }

  /** Takes note of a record that {@code boot} has just been given. */
  void note(Boots ofNode, Boot boot, NodeRecord record, String node, long now) {
    if (boot.isReadable()) {
      endThoseBefore(ofNode, boot, record, node, now);
    } else if (!node.startsWith("#")) {
      if (Delivery.tickOf(record) > 0 || record instanceof ChannelStatus) {
        startBy(boot, now - Delivery.tickOf(record), node);
      }
      if (record instanceof ChannelStatus status) {
        if (status.second() != 0) {
          startBy(boot, status.second() * SECOND - status.tick(), node);
        }
        boot.firstStatusAt = Math.min(boot.firstStatusAt, now);
        deliver(boot, status, node);
      }
    }
  }

  /** A boot that ran after another one's status had arrived is the later of the two. */
  private void endThoseBefore(
      Boots ofNode, Boot readable, NodeRecord record, String node, long now) {
    for (Boot other : ofNode.all) {
      if (other.firstStatusAt != NEVER && !other.isReadable()) {
        long ranUntil =
            Math.max(
                readable.clock.lastMarkTime(),
                readable.clock.datingOf(record).timeAt(Delivery.tickOf(record)));
        // A time that has not come yet is from before the gateway's clock fell behind.
        if (ranUntil >= other.firstStatusAt && ranUntil <= now + SECOND) {
          long length = other.undated.stream().mapToLong(Delivery::tickOf).max().orElse(0);
          startBy(other, readable.clock.bootTime() - length - 1, node);
        }
      }
    }
  }

  private void startBy(Boot boot, long start, String node) {
    if (start < boot.latestStart) {
      boot.latestStart = start;
      if (boot.firstStatusAt != NEVER) {
        deliveries.moveUndated(node, boot.number, new Dating(0, start, 0));
      }
    }
  }

  private void deliver(Boot boot, ChannelStatus status, String node) {
    boolean described = boot.description.isComplete() && boot.description.explains(status);
    String channel = described ? boot.description.channel(status.channel()).name() : status.name();
    if (!channel.isEmpty()) {
      deliveries.addUndated(
          described ? boot.description.node().name() : node,
          channel,
          status,
          new Dating(0, boot.latestStart, 0));
    }
  }
}
