package org.motewatch.gateway.core.alarm;

import org.motewatch.gateway.core.snapshot.StateIo;
import org.motewatch.protocol.record.ChannelInfo;
import org.motewatch.protocol.record.ChannelStatus.Source;

/** The last that is known of a channel's sensor, with its value in counts. */
record LatestValue(Moment at, Source source, long counts, int decimals) {
  static final LatestValue NONE = new LatestValue(Moment.NONE, Source.READ, 0, 0);

  boolean isLost() {
    return source == Source.LOST;
  }

  boolean isRetained() {
    return source == Source.RETAINED;
  }

  boolean repeats(LatestValue other) {
    return source == other.source
        && counts == other.counts
        && at.time() == other.at.time()
        && at.certainty() == other.at.certainty();
  }

  double value() {
    return (double) counts / ChannelInfo.countsPerUnit(decimals);
  }

  LatestValue transfer(StateIo io) {
    return new LatestValue(at.transfer(io), io.constant(source), io.i64(counts), io.i32(decimals));
  }
}
