package org.motewatch.profiles.bridge;

import java.nio.ByteBuffer;
import java.util.function.Function;
import org.motewatch.protocol.wire.WireWriter;

/** TinyOS 2's serial message: dispatch 00, destination, source, length, group, type, payload. */
final class ActiveMessage {
  /** Motewatch's own message type. */
  private static final int TYPE = 0xA7;

  private static final int HEADER_BYTES = 8;
  private static final int BROADCAST = 0xFFFF;
  private static final int DEFAULT_GROUP = 0x22;

  private ActiveMessage() {}

  /** The mote puts in its own source and group. Base stations often share one address. */
  static byte[] carrying(byte[] frame) {
    return new WireWriter()
        .u8(0)
        .fixed(BROADCAST, 2)
        .fixed(0, 2)
        .u8(frame.length)
        .u8(DEFAULT_GROUP)
        .u8(TYPE)
        .bytes(frame)
        .toBytes();
  }

  static void deliver(byte[] message, Bridge.Host host) {
    if (!isWellFormed(message)) {
      return;
    }
    int type = message[7] & 0xFF;
    byte[] payload = Bridge.from(message, HEADER_BYTES);
    if (type == TYPE) {
      host.received(Address.EVERYONE, payload);
    } else {
      host.overheard(ByteBuffer.wrap(message).getShort(3) & 0xFFFF, type, payload);
    }
  }

  static String describe(byte[] message, Function<byte[], String> frames) {
    if (message.length > 0 && message[0] != 0) {
      return String.format(
          "dispatch=%02X body=%s", message[0], Bridge.hex(Bridge.from(message, 1)));
    } else if (!isWellFormed(message)) {
      return "malformed message " + Bridge.hex(message);
    }
    ByteBuffer fields = ByteBuffer.wrap(message);
    byte[] payload = Bridge.from(message, HEADER_BYTES);
    return String.format(
        "dest=%04X src=%04X len=%d group=%02X type=%02X %s",
        fields.getShort(1),
        fields.getShort(3),
        payload.length,
        message[6],
        message[7],
        (message[7] & 0xFF) == TYPE ? frames.apply(payload) : Bridge.hex(payload));
  }

  private static boolean isWellFormed(byte[] message) {
    return message.length >= HEADER_BYTES
        && message[0] == 0
        && (message[5] & 0xFF) == message.length - HEADER_BYTES;
  }
}
