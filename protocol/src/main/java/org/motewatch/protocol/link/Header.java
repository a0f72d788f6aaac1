package org.motewatch.protocol.link;

import java.util.List;
import java.util.Optional;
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

  /**
   * A parent of version 1 would acknowledge newer kinds of record and drop them. It cannot read a
   * hello of this version, so the child keeps its records.
   */
  private static final int VERSION_OF_HELLO = 2;

  private static final int MAX_LINK = (1 << 21) - 1;

  /** In the order of their codes on the wire. */
  private static final List<FrameType> TYPES = List.of(FrameType.values());

  static byte[] plain(FrameType type, int link) {
    return new Header(type, false, 0, link).toBytes();
  }

  static Header read(WireReader in) throws WireFormatException {
    int first = in.u8();
    FrameType type = TYPES.get(first >> 3 & 7);
    if (first >> 6 != VERSION && first >> 6 != versionOf(type)) {
      throw new WireFormatException("not a frame of a known version");
    }
    return new Header(type, (first & 4) != 0, first & 3, (int) in.uint("link", 0, MAX_LINK));
  }

  /** Empty for bytes that are no frame. */
  static Optional<Header> of(byte[] frame) {
    try {
      return Optional.of(read(new WireReader(frame)));
    } catch (WireFormatException e) {
      return Optional.empty();
    }
  }

  /** Whether the frame is sealed, and its sender now waits for an answer. */
  boolean awaitsAnswer() {
    return type == FrameType.ASK || (type == FrameType.DATA && poll);
  }

  byte[] toBytes() {
    int first = versionOf(type) << 6 | TYPES.indexOf(type) << 3 | (poll ? 4 : 0) | batch;
    return new WireWriter().u8(first).uint(link).toBytes();
  }

  private static int versionOf(FrameType type) {
    return type == FrameType.HELLO ? VERSION_OF_HELLO : VERSION;
  }
}
