package org.motewatch.profiles.bridge;

import java.util.function.Function;
import org.motewatch.profiles.framing.Framing;

/** For a line that passes bytes as they are: a transparent radio, or TCP. */
final class PlainBridge extends Bridge {
  PlainBridge(Framing framing, Host host) {
    super(framing, host);
  }

  @Override
  public String describe(byte[] packet, Function<byte[], String> frames) {
    return frames.apply(packet);
  }

  @Override
  protected void onPacket(byte[] packet) {
    host.received(Address.EVERYONE, packet);
  }

  @Override
  protected void onSend(Address to, byte[] frame) {
    write(frame);
  }
}
