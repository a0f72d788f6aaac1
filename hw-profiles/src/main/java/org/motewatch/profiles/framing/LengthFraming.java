package org.motewatch.profiles.framing;

import java.nio.ByteBuffer;
import org.motewatch.protocol.wire.WireWriter;

/** Packets behind their length, on a stream that loses nothing. */
public record LengthFraming(int lengthBytes) implements Framing {
  @Override
  public Front parse(ByteBuffer bytes) {
    if (bytes.limit() < lengthBytes) {
      return Front.INCOMPLETE;
    }
    int length = lengthBytes == 1 ? bytes.get() & 0xFF : Short.toUnsignedInt(bytes.getShort());
    if (bytes.remaining() < length) {
      return Front.INCOMPLETE;
    }
    byte[] packet = new byte[length];
    bytes.get(packet);
    return length == 0 ? Front.junk(lengthBytes) : Front.packet(bytes.position(), packet);
  }

  @Override
  public byte[] wrap(byte[] packet) {
    return new WireWriter().fixed(packet.length, lengthBytes).bytes(packet).toBytes();
  }
}
