package org.motewatch.profiles.mqtt;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import org.motewatch.fuzz.Target;
import org.motewatch.protocol.wire.WireWriter;

/** The bytes from a broker. Cutting its packets must never make more of them. */
public final class BrokerTarget implements Target {
  @Override
  public List<byte[]> seeds() {
    return List.of(
        new WireWriter()
            .u8(0x20)
            .blob(new byte[2])
            .u8(0x30)
            .blob(new byte[200])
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
    if (passed.size() > input.length) {
      throw new AssertionError("more bytes came out than went in");
    }
  }
}
