package org.motewatch.profiles.framing;

import java.nio.ByteBuffer;
import java.util.Arrays;
import org.motewatch.protocol.wire.WireWriter;

/**
 * XBee API frames: 7E, a length, the packet, a checksum.
 *
 * @param escaped true for API mode 2
 */
public record XbeeFraming(boolean escaped) implements Framing {
  private static final int START = 0x7E;
  private static final int ESCAPE = 0x7D;
  private static final int XON = 0x11;
  private static final int XOFF = 0x13;
  private static final int FLIP = 0x20;
  private static final int LONGEST = 300;

  @Override
  public Front parse(ByteBuffer bytes) {
    if (bytes.get() != START) {
      return Front.junk(1);
    }
    byte[] plain = new byte[LONGEST + 3];
    int needed = 2;
    for (int count = 0; count < needed; count++) {
      int next = bytes.hasRemaining() ? bytes.get() & 0xFF : -1;
      boolean flipped = escaped && next == ESCAPE;
      if (flipped) {
        next = bytes.hasRemaining() ? bytes.get() & 0xFF : -1;
      }
      if (next < 0) {
        return Front.INCOMPLETE;
      } else if (escaped && next == START) {
        return Front.junk(1);
      }
      plain[count] = (byte) (flipped ? next ^ FLIP : next);
      if (count == 1) {
        needed = 3 + Short.toUnsignedInt(ByteBuffer.wrap(plain).getShort());
        if (needed == 3 || needed > plain.length) {
          return Front.junk(1);
        }
      }
    }
    byte[] packet = Arrays.copyOfRange(plain, 2, needed - 1);
    return plain[needed - 1] == checksum(packet)
        ? Front.packet(bytes.position(), packet)
        : Front.junk(1);
  }

  @Override
  public byte[] wrap(byte[] packet) {
    WireWriter out = new WireWriter().u8(START);
    for (byte next :
        new WireWriter().fixed(packet.length, 2).bytes(packet).u8(checksum(packet)).toBytes()) {
      if (escaped && (next == START || next == ESCAPE || next == XON || next == XOFF)) {
        out.u8(ESCAPE).u8(next ^ FLIP);
      } else {
        out.u8(next);
      }
    }
    return out.toBytes();
  }

  @Override
  public boolean countsBytes() {
    return !escaped;
  }

  private static byte checksum(byte[] packet) {
    int sum = 0;
    for (byte next : packet) {
      sum += next;
    }
    return (byte) (0xFF - sum);
  }
}
