package org.motewatch.profiles.mqtt;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import org.motewatch.fuzz.Target;
import org.motewatch.protocol.wire.WireFormatException;
import org.motewatch.protocol.wire.WireReader;
import org.motewatch.protocol.wire.WireWriter;

/** The bytes from a broker. What is passed on must be whole packets, with topics that read back. */
public final class BrokerTarget implements Target {
  private static final int PUBLISH = 3;

  @Override
  public List<byte[]> seeds() {
    return List.of(
        new WireWriter()
            .u8(0x20)
            .blob(new byte[2])
            .u8(0x30)
            .blob(new WireWriter().fixed(3, 2).bytes("a/b20.5".getBytes(UTF_8)).toBytes())
            .u8(0xD0)
            .blob(new byte[0])
            .toBytes());
  }

  @Override
  public void parse(byte[] input) {
    ByteArrayOutputStream passed = new ByteArrayOutputStream();
    try (InputStream cutter = new PacketCutter(new ByteArrayInputStream(input))) {
      cutter.transferTo(passed);
    } catch (IOException ended) {
      // The connection is closed and made anew.
    }
    try {
      for (WireReader packets = new WireReader(passed.toByteArray()); packets.hasMore(); ) {
        boolean publishes = packets.u8() >> 4 == PUBLISH;
        WireReader body = new WireReader(packets.blob("packet", 1 << 20));
        if (publishes) {
          PacketCutter.unescaped(new String(body.bytes((int) body.fixed(2)), UTF_8));
        }
      }
    } catch (WireFormatException e) {
      throw new AssertionError("a packet is not whole", e);
    }
  }
}
