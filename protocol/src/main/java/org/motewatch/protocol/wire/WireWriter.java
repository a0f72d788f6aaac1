package org.motewatch.protocol.wire;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Arrays;

/** Appends the wire format's primitives to a growing buffer. */
public final class WireWriter {
  private byte[] buffer = new byte[48];
  private int length;

  public WireWriter u8(int value) {
    reserve(1);
    buffer[length++] = (byte) value;
    return this;
  }

  /** The low {@code bytes} bytes of a value, most significant first. */
  public WireWriter fixed(long value, int bytes) {
    reserve(bytes);
    for (int shift = 8 * (bytes - 1); shift >= 0; shift -= 8) {
      buffer[length++] = (byte) (value >> shift);
    }
    return this;
  }

  /** Seven bits a byte, least significant first; the top bit says that more follow. */
  public WireWriter uint(long value) {
    if (value < 0) {
      throw new IllegalArgumentException("not unsigned: " + value);
    }
    long rest = value;
    for (; rest >= 0x80; rest >>>= 7) {
      u8((int) rest | 0x80);
    }
    return u8((int) rest);
  }

  /** Zigzag: 0, -1, 1, -2 become 0, 1, 2, 3. */
  public WireWriter sint(long value) {
    return uint(value << 1 ^ value >> 63);
  }

  public WireWriter bytes(byte[] bytes) {
    reserve(bytes.length);
    System.arraycopy(bytes, 0, buffer, length, bytes.length);
    length += bytes.length;
    return this;
  }

  /** Bytes behind their length. */
  public WireWriter blob(byte[] bytes) {
    return uint(bytes.length).bytes(bytes);
  }

  public WireWriter text(String text) {
    return blob(text.getBytes(UTF_8));
  }

  public int length() {
    return length;
  }

  public byte[] toBytes() {
    return Arrays.copyOf(buffer, length);
  }

  private void reserve(int more) {
    if (length + more > buffer.length) {
      buffer = Arrays.copyOf(buffer, Math.max(2 * buffer.length, length + more));
    }
  }
}
