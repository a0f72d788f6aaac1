package org.motewatch.protocol.link;

import java.util.OptionalLong;
import org.motewatch.protocol.wire.WireFormatException;
import org.motewatch.protocol.wire.WireReader;
import org.motewatch.protocol.wire.WireWriter;

/** A parent's answer to a child that asks for the time, with what opens the parent's notices. */
record Sync(long noticeSalt, long noticeCounter, OptionalLong time) {
  private static final int TIME_BYTES = 7;

  static Sync read(byte[] body) throws WireFormatException {
    WireReader in = new WireReader(body);
    Sync sync =
        new Sync(
            in.fixed(8),
            in.fixed(4),
            in.hasMore() ? OptionalLong.of(in.fixed(TIME_BYTES) << 8 >> 8) : OptionalLong.empty());
    in.expectEnd();
    return sync;
  }

  byte[] toBytes() {
    WireWriter out = new WireWriter().fixed(noticeSalt, 8).fixed(noticeCounter, 4);
    time.ifPresent(known -> out.fixed(known, TIME_BYTES));
    return out.toBytes();
  }
}
