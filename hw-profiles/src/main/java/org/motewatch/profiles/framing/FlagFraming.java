package org.motewatch.profiles.framing;

import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;
import java.util.Arrays;
import org.motewatch.protocol.wire.WireWriter;

/** Packets between flag bytes, with the flag escaped inside. */
public final class FlagFraming implements Framing {
  /** As TinyOS has it, with CRC-16/XMODEM, low byte first. Transparent radios use it too. */
  public static final FlagFraming HDLC = new FlagFraming(0x7E, 0x7D, 0x5E, 0x5D, true);

  public static final FlagFraming KISS = new FlagFraming(0xC0, 0xDB, 0xDC, 0xDD, false);

  private static final int CRC_BYTES = 2;

  private final byte flag;
  private final byte escape;
  private final byte escapedFlag;
  private final byte escapedEscape;
  private final boolean checked;

  private FlagFraming(int flag, int escape, int escapedFlag, int escapedEscape, boolean checked) {
    this.flag = (byte) flag;
    this.escape = (byte) escape;
    this.escapedFlag = (byte) escapedFlag;
    this.escapedEscape = (byte) escapedEscape;
    this.checked = checked;
  }

  /** The closing flag is left in place, since it may also open the next packet. */
  @Override
  public Front parse(ByteBuffer bytes) {
    int end = 1;
    while (end < bytes.limit() && bytes.get(end) != flag) {
      end++;
    }
    if (bytes.get(0) != flag) {
      return Front.junk(end);
    } else if (end == bytes.limit()) {
      return Front.INCOMPLETE;
    } else if (end == 1) {
      return Front.separator();
    }
    ByteArrayOutputStream plain = new ByteArrayOutputStream();
    for (int i = 1; i < end; i++) {
      byte next = bytes.get(i);
      if (next == escape) {
        next = bytes.get(++i);
        if (next != escapedFlag && next != escapedEscape) {
          return Front.junk(end);
        }
        next = next == escapedFlag ? flag : escape;
      }
      plain.write(next);
    }
    byte[] all = plain.toByteArray();
    byte[] packet = Arrays.copyOf(all, Math.max(0, all.length - (checked ? CRC_BYTES : 0)));
    return packet.length > 0 && Arrays.equals(all, withCheck(packet))
        ? Front.packet(end, packet)
        : Front.junk(end);
  }

  @Override
  public byte[] wrap(byte[] packet) {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    out.write(flag);
    for (byte next : withCheck(packet)) {
      if (next == flag || next == escape) {
        out.write(escape);
        out.write(next == flag ? escapedFlag : escapedEscape);
      } else {
        out.write(next);
      }
    }
    out.write(flag);
    return out.toByteArray();
  }

  private byte[] withCheck(byte[] packet) {
    if (!checked) {
      return packet;
    }
    int crc = 0;
    for (byte next : packet) {
      crc ^= (next & 0xFF) << 8;
      for (int bit = 0; bit < 8; bit++) {
        crc = (crc & 0x8000) == 0 ? crc << 1 : (crc << 1) ^ 0x1021;
      }
    }
    return new WireWriter().bytes(packet).u8(crc).u8(crc >> 8).toBytes();
  }
}
