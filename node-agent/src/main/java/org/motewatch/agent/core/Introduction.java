package org.motewatch.agent.core;

import static org.motewatch.protocol.time.Micros.DAY;
import static org.motewatch.protocol.time.Micros.HOUR;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.motewatch.agent.core.relay.Outbox;
import org.motewatch.profiles.model.ChannelProfile;
import org.motewatch.protocol.record.ChannelInfo;
import org.motewatch.protocol.record.NodeInfo;
import org.motewatch.protocol.record.NodeRecord;
import org.motewatch.protocol.record.Origin;
import org.motewatch.protocol.wire.RecordCodec;

/**
 * The records in which a boot describes itself. Without them the gateway can read none of its
 * others, and they may be lost with a relay's card or the gateway's. So the same ones are repeated.
 */
final class Introduction {
  private static final long SELDOM = 7 * DAY;

  /** A crowded channel causes handshakes, and must not be crowded further. */
  private static final long AT_MOST_EVERY = 4 * HOUR;

  private final Outbox outbox;
  private final List<NodeRecord> records = new ArrayList<>();
  private long repeated = -AT_MOST_EVERY;
  private long dueAt = SELDOM;

  Introduction(NodeConfig config, long heartbeat, Outbox outbox) {
    this.outbox = outbox;
    add(
        origin ->
            new NodeInfo(
                origin, config.name(), config.period(), heartbeat, config.channels().size()));
    for (int i = 0; i < config.channels().size(); i++) {
      int index = i;
      ChannelProfile profile = config.channels().get(index).profile();
      long tolerance =
          Math.min(
              RecordCodec.MAX_COUNT, Math.round(profile.tolerance() * profile.countsPerUnit()));
      add(origin -> new ChannelInfo(origin, index, profile.name(), profile.decimals(), tolerance));
    }
  }

  void repeatSoon() {
    dueAt = Math.min(dueAt, repeated + AT_MOST_EVERY);
  }

  /** Returns whether it was. */
  boolean repeatIfDue(long now) {
    if (now < dueAt || outbox.isFull()) {
      return false;
    }
    records.forEach(outbox::repeat);
    repeated = now;
    dueAt = now + SELDOM;
    return true;
  }

  private void add(Function<Origin, NodeRecord> maker) {
    outbox.add(
        maker.andThen(
            record -> {
              records.add(record);
              return record;
            }));
  }
}
