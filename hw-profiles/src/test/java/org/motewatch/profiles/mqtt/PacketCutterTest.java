package org.motewatch.profiles.mqtt;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.EOFException;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.net.SocketTimeoutException;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.motewatch.protocol.wire.WireWriter;

class PacketCutterTest {
  private static final byte[] PING_RESPONSE = {(byte) 0xD0, 0};

  @ParameterizedTest
  @ValueSource(ints = {3, 127, 128, 16_384, 90_000})
  void aPacketOfAnOrdinarySizeIsLeftAsItIs(int length) throws IOException {
    byte[] stream = publishing(length).bytes(PING_RESPONSE).toBytes();

    assertThat(readThroughTimeouts(stream)).isEqualTo(stream);
  }

  @Test
  void anOverlongPacketIsCutToOneThatIsStillTooLargeAndTheNextIsWhole() throws IOException {
    byte[] read = readThroughTimeouts(publishing(3_000_000).bytes(PING_RESPONSE).toBytes());

    assertThat(read)
        .isEqualTo(publishing(0x10004 + Broker.LARGEST_PAYLOAD).bytes(PING_RESPONSE).toBytes());
  }

  @Test
  void aTopicReachesTheLibraryInAsciiAndTheListenerAsItWas() throws IOException {
    String escaped = "a%2F%F0%9F%98%80%20%25";

    assertThat(readThroughTimeouts(publishing("a/😀 %", 9).toBytes()))
        .isEqualTo(publishing(escaped, 9).toBytes());
    assertThat(PacketCutter.unescaped(escaped)).isEqualTo("a/😀 %");
  }

  @Test
  void aLengthOfFiveDigitsIsNoMqtt() {
    assertThatThrownBy(() -> readThroughTimeouts(new byte[] {0x30, -1, -1, -1, -1, 1}))
        .hasMessage("it is no MQTT broker");
  }

  private static WireWriter publishing(int length) {
    return publishing("t", length - 3);
  }

  private static WireWriter publishing(String topic, int payloadBytes) {
    byte[] payload = new byte[payloadBytes];
    new Random(1).nextBytes(payload);
    byte[] name = topic.getBytes(UTF_8);
    return new WireWriter()
        .u8(0x30)
        .blob(new WireWriter().fixed(name.length, 2).bytes(name).bytes(payload).toBytes());
  }

  /** From a socket that gives its bytes in pieces of any size, and times out between them. */
  private static byte[] readThroughTimeouts(byte[] stream) throws IOException {
    Random random = new Random(stream.length);
    InputStream socket =
        new FilterInputStream(new ByteArrayInputStream(stream)) {
          @Override
          public int read(byte[] into, int offset, int most) throws IOException {
            if (random.nextBoolean()) {
              throw new SocketTimeoutException();
            }
            return super.read(into, offset, Math.min(most, 1 << random.nextInt(12)));
          }

          @Override
          public int available() {
            return 0;
          }
        };
    ByteArrayOutputStream read = new ByteArrayOutputStream();
    byte[] buffer = new byte[1000];
    try (InputStream cutter = new PacketCutter(socket)) {
      while (true) {
        try {
          read.write(buffer, 0, cutter.read(buffer));
        } catch (SocketTimeoutException e) {
          // Paho tries again too.
        }
      }
    } catch (EOFException e) {
      return read.toByteArray();
    }
  }
}
