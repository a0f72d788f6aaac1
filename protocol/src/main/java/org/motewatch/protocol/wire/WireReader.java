package org.motewatch.protocol.wire;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.util.Arrays;

/** Reads what {@link WireWriter} writes, and checks every length before it is used. */
public final class WireReader {
  private static final int MAX_VARINT_BITS = 63;

  private final byte[] bytes;
  private int position;

  public WireReader(byte[] bytes) {
    this.bytes = bytes;
  }

  public int position() {
    return position;
  }

  public boolean hasMore() {
    return position < bytes.length;
  }

  public int u8() throws WireFormatException {
    require(1);
    return bytes[position++] & 0xFF;
  }

  public long fixed(int count) throws WireFormatException {
    require(count);
    long value = 0;
    for (int i = 0; i < count; i++) {
      value = value << 8 | (bytes[position++] & 0xFF);
    }
    return value;
  }

  public long uint() throws WireFormatException {
    long value = 0;
    for (int shift = 0; shift < MAX_VARINT_BITS; shift += 7) {
      int next = u8();
      value |= (long) (next & 0x7F) << shift;
      if (next == 0 && shift > 0) {
        throw new WireFormatException("a number is not in its shortest form");
      }
      if (next < 0x80) {
        return value;
      }
    }
    throw new WireFormatException("a number is longer than 9 bytes");
  }

  public long uint(String field, long min, long max) throws WireFormatException {
    return within(field, uint(), min, max);
  }

  public long sint() throws WireFormatException {
    long zigzag = uint();
    return zigzag >>> 1 ^ -(zigzag & 1);
  }

  public long sint(String field, long magnitude) throws WireFormatException {
    return within(field, sint(), -magnitude, magnitude);
  }

  public byte[] bytes(int count) throws WireFormatException {
    require(count);
    position += count;
    return Arrays.copyOfRange(bytes, position - count, position);
  }

  public byte[] rest() throws WireFormatException {
    return bytes(bytes.length - position);
  }

  public byte[] blob(String field, int maxBytes) throws WireFormatException {
    return bytes((int) uint(field + " length", 0, maxBytes));
  }

  public String text(String field, int maxBytes) throws WireFormatException {
    try {
      return UTF_8.newDecoder().decode(ByteBuffer.wrap(blob(field, maxBytes))).toString();
    } catch (CharacterCodingException e) {
      throw new WireFormatException(field + " is not UTF-8");
    }
  }

  public void expectEnd() throws WireFormatException {
    if (hasMore()) {
      throw new WireFormatException((bytes.length - position) + " bytes are left over");
    }
  }

  private void require(int count) throws WireFormatException {
    if (count > bytes.length - position) {
      throw new WireFormatException("cut short at byte " + bytes.length);
    }
  }

  static long within(String field, long value, long min, long max) throws WireFormatException {
    if (value < min || value > max) {
      throw new WireFormatException(field + " is " + value + ", outside " + min + " to " + max);
    }
    return value;
  }
}
