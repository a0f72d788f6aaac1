package org.motewatch.profiles.bridge;

import static org.motewatch.protocol.time.Micros.SECOND;

import java.util.Arrays;
import java.util.function.Function;
import org.motewatch.profiles.framing.LengthFraming;

/** A TinyOS SerialForwarder, over TCP. */
final class ForwarderBridge extends Bridge {
  private static final byte[] GREETING = {0x55, 0x20};

  private int greeted;

  ForwarderBridge(Host host) {
    super(new LengthFraming(1), host);
  }

  @Override
  public void feed(byte[] bytes, int length, long time) {
    int start = 0;
    for (; start < length && greeted < GREETING.length; start++) {
      // The second byte is a version, and each side speaks the lower one.
      if (greeted++ == 0 && bytes[start] != GREETING[0]) {
        host.failed("it is no SerialForwarder");
        return;
      } else if (greeted == GREETING.length) {
        answered();
      }
    }
    super.feed(Arrays.copyOfRange(bytes, start, length), length - start, time);
  }

  @Override
  public String describe(byte[] packet, Function<byte[], String> frames) {
    return ActiveMessage.describe(packet, frames);
  }

  @Override
  protected void onOpen() {
    host.write(GREETING.clone());
    await(5 * SECOND);
  }

  @Override
  protected void onPacket(byte[] packet) {
    ActiveMessage.deliver(packet, host);
  }

  @Override
  protected void onSend(Address to, byte[] frame) {
    write(ActiveMessage.carrying(frame));
  }

  @Override
  protected void onNoAnswer() {
    host.failed("it does not greet as a SerialForwarder does");
  }
}
