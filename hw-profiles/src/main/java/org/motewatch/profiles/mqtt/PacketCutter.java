package org.motewatch.profiles.mqtt;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.net.URLDecoder;
import java.net.URLEncoder;
import java.nio.ByteBuffer;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;
import org.motewatch.protocol.wire.WireWriter;

/**
 * The broker's packets, made fit for Paho 1.2.5. It would make room for all that a packet
 * announces, which is up to 256 MB, so an overlong one loses its end. It would drop the connection
 * at an emoji or any other character from U+FDD0 on, so topics are escaped. A read that times out
 * can be tried again.
 */
@SuppressWarnings("ByteBufferBackingArray") // Each buffer is allocated here, with no offset.
final class PacketCutter extends InputStream {
  /** The longest topic, and a payload that still shows itself to be too large. */
  private static final int LONGEST_PACKET = 0x10004 + Broker.LARGEST_PAYLOAD;

  /** Of the bytes that are kept of a topic. Escaped, they still fit its length. */
  private static final int LONGEST_TOPIC = 4096;

  /** MQTT 3.1.1, 2.2.3: a length has up to four digits of seven bits. */
  private static final int MOST_LENGTH_DIGITS = 4;

  private static final int PUBLISH = 3;

  private final InputStream broker;
  private final byte[] dropped = new byte[8192];
  private ByteBuffer ready = ByteBuffer.allocate(0);
  private int type = -1;
  private int digits;
  private int length;
  private @Nullable ByteBuffer body;

  PacketCutter(InputStream broker) {
    this.broker = new BufferedInputStream(broker);
  }

  /** A topic as the broker sent it, from what the library has read. */
  static String unescaped(String topic) {
    return URLDecoder.decode(topic, UTF_8);
  }

  @Override
  public int read() throws IOException {
    return ready().get() & 0xFF;
  }

  @Override
  public int read(byte[] into, int offset, int most) throws IOException {
    int count = Math.min(most, ready().remaining());
    ready.get(into, offset, count);
    return count;
  }

  @Override
  public void close() throws IOException {
    broker.close();
  }

  private ByteBuffer ready() throws IOException {
    if (!ready.hasRemaining()) {
      ByteBuffer kept = readBody();
      byte[] fit = type >> 4 == PUBLISH ? withTopicEscaped(kept) : kept.array();
      ready = ByteBuffer.wrap(new WireWriter().u8(type).blob(fit).toBytes());
      type = -1;
      digits = 0;
      body = null;
    }
    return ready;
  }

  private ByteBuffer readBody() throws IOException {
    ByteBuffer kept = body == null ? readHeader() : body;
    body = kept;
    while (length > 0) {
      boolean keeps = kept.hasRemaining();
      int count =
          keeps
              ? broker.read(kept.array(), kept.position(), kept.remaining())
              : broker.read(dropped, 0, Math.min(length, dropped.length));
      length -= unlessEnded(count);
      kept.position(kept.position() + (keeps ? count : 0));
    }
    return kept.flip();
  }

  private ByteBuffer readHeader() throws IOException {
    type = type < 0 ? unlessEnded(broker.read()) : type;
    for (int digit = 0x80; digit >= 0x80; digits++) {
      if (digits == MOST_LENGTH_DIGITS) {
        throw new IOException("it is no MQTT broker");
      }
      digit = unlessEnded(broker.read());
      length |= (digit & 0x7F) << (7 * digits);
    }
    return ByteBuffer.allocate(Math.min(length, LONGEST_PACKET));
  }

  private static byte[] withTopicEscaped(ByteBuffer publish) throws IOException {
    int end = publish.limit() < 2 ? Integer.MAX_VALUE : 2 + (publish.getShort() & 0xFFFF);
    if (end > publish.limit()) {
      throw new IOException("it is no MQTT broker");
    }
    byte[] topic =
        URLEncoder.encode(
                new String(publish.array(), 2, Math.min(end - 2, LONGEST_TOPIC), UTF_8), UTF_8)
            .replace("+", "%20")
            .getBytes(UTF_8);
    return new WireWriter()
        .fixed(topic.length, 2)
        .bytes(topic)
        .bytes(Arrays.copyOfRange(publish.array(), end, publish.limit()))
        .toBytes();
  }

  private static int unlessEnded(int read) throws EOFException {
    if (read < 0) {
      throw new EOFException();
    }
    return read;
  }
}
