package org.motewatch.profiles.mqtt;

import java.io.BufferedInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import org.motewatch.protocol.wire.WireWriter;

/**
 * The broker's bytes, with the end of each overlong packet cut off. Paho would make room for all
 * that a packet announces, which is up to 256 MB. A read that times out can be tried again.
 */
final class PacketCutter extends InputStream {
  /** The longest topic, and a payload that still shows itself to be too large. */
  private static final int LONGEST_PACKET = 0x10004 + Broker.LARGEST_PAYLOAD;

  /** MQTT 3.1.1, 2.2.3: a length has up to four digits of seven bits. */
  private static final int MOST_LENGTH_DIGITS = 4;

  private final InputStream broker;
  private final ByteBuffer header = ByteBuffer.allocate(1 + MOST_LENGTH_DIGITS).flip();
  private final byte[] dropped = new byte[8192];
  private int type = -1;
  private int digits;
  private int length;
  private int toPass;
  private int toDrop;

  PacketCutter(InputStream broker) {
    this.broker = new BufferedInputStream(broker);
  }

  @Override
  public int read() throws IOException {
    byte[] one = new byte[1];
    return read(one, 0, 1) < 0 ? -1 : one[0] & 0xFF;
  }

  @Override
  public int read(byte[] into, int offset, int most) throws IOException {
    if (!header.hasRemaining() && toPass == 0) {
      dropTheRest();
      readHeader();
    }
    if (header.hasRemaining()) {
      int count = Math.min(most, header.remaining());
      header.get(into, offset, count);
      return count;
    }
    int count = broker.read(into, offset, Math.min(most, toPass));
    toPass -= Math.max(0, count);
    return count;
  }

  @Override
  public void close() throws IOException {
    broker.close();
  }

  private void dropTheRest() throws IOException {
    while (toDrop > 0) {
      int count = broker.read(dropped, 0, Math.min(toDrop, dropped.length));
      if (count < 0) {
        throw new EOFException();
      }
      toDrop -= count;
    }
  }

  private void readHeader() throws IOException {
    type = type < 0 ? nextByte() : type;
    for (int digit = 0x80; digit >= 0x80; digits++) {
      if (digits == MOST_LENGTH_DIGITS) {
        throw new IOException("it is no MQTT broker");
      }
      digit = nextByte();
      length |= (digit & 0x7F) << (7 * digits);
    }
    toPass = Math.min(length, LONGEST_PACKET);
    toDrop = length - toPass;
    header.clear().put((byte) type).put(new WireWriter().uint(toPass).toBytes()).flip();
    type = -1;
    digits = 0;
    length = 0;
  }

  private int nextByte() throws IOException {
    int next = broker.read();
    if (next < 0) {
      throw new EOFException();
    }
    return next;
  }
}
