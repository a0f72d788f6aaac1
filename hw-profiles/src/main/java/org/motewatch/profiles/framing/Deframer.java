package org.motewatch.profiles.framing;

import java.nio.ByteBuffer;
import java.util.function.Consumer;

/** Gathers bytes however they are split, and hands on each whole packet. Its memory is bounded. */
public final class Deframer {
  private static final int CAPACITY = 2048;

  private final Framing framing;
  private final Consumer<byte[]> packets;
  private final ByteBuffer buffer = ByteBuffer.allocate(CAPACITY);
  private long junkBytes;

  public Deframer(Framing framing, Consumer<byte[]> packets) {
    this.framing = framing;
    this.packets = packets;
  }

  public void feed(byte[] bytes, int length) {
    for (int from = 0; from < length; ) {
      int count = Math.min(length - from, buffer.remaining());
      buffer.put(bytes, from, count);
      from += count;
      scan(false);
    }
  }

  /** The line has gone quiet, so what still looks like the start of a packet never was one. */
  public void idle() {
    scan(framing.countsBytes());
  }

  /** Banners, noise, and packets that were cut or damaged. */
  public long junkBytes() {
    return junkBytes;
  }

  private void scan(boolean giveUp) {
    buffer.flip();
    while (buffer.hasRemaining()) {
      Framing.Front front = framing.parse(buffer.slice());
      if (front.consumed == 0 && !giveUp && buffer.remaining() < CAPACITY) {
        break;
      }
      int consumed = front.consumed > 0 ? front.consumed : giveUp ? 1 : CAPACITY / 2;
      buffer.position(buffer.position() + consumed);
      junkBytes += front.junk || front.consumed == 0 ? consumed : 0;
      if (front.packet != null) {
        packets.accept(front.packet);
      }
    }
    buffer.compact();
  }
}
