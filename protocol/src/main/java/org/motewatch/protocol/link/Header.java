package org.motewatch.protocol.link;

import java.util.List;
import org.motewatch.protocol.wire.WireFormatException;
import org.motewatch.protocol.wire.WireReader;
import org.motewatch.protocol.wire.WireWriter;

/**
 * The clear start of a frame: version (2 bits), type (3), poll (1), batch (2), and then the link.
 *
 * @param link for a notice, the sender's node number
 */
record Header(FrameType type, boolean poll, int batch, int link) {
  static final int BATCH_NUMBERS = 4;

  private static final int VERSION = 1;
  private static final int MAX_LINK = (1 << 21) - 1;

  /** In the order of their codes on the wire. */
  private static final List<FrameType> TYPES = List.of(FrameType.values());

  static byte[] plain(FrameType type, int link) {
    return new Header(type, false, 0, link).toBytes();
  }

  static Header read(WireReader in) throws WireFormatException {
    int first = in.u8();
    int type = first >> 3 & 7;
    if (first >> 6 != VERSION || type >= TYPES.size()) {
      throw new WireFormatException("not a frame of version " + VERSION);
    }
    return new Header(
        TYPES.get(type), (first & 4) != 0, first & 3, (int) in.uint("link", 0, MAX_LINK));
  }

  byte[] toBytes() {
    int first = VERSION << 6 | TYPES.indexOf(type) << 3 | (poll ? 4 : 0) | batch;
    return new WireWriter().u8(first).uint(link).toBytes();
  }
}
