package org.motewatch.profiles.bridge;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.motewatch.protocol.time.Micros.SECOND;

import java.math.BigInteger;
import java.util.function.Function;
import org.motewatch.profiles.framing.XbeeFraming;
import org.motewatch.profiles.model.BridgeKind;
import org.motewatch.profiles.model.RadioProfile;
import org.motewatch.protocol.wire.WireWriter;

/**
 * An XBee in API mode. It first checks the mode, and the payload limit where the radio tells it.
 */
final class XbeeBridge extends Bridge {
  private static final int BROADCAST = 0xFFFF;
  private static final int UNKNOWN_SHORT_ADDRESS = 0xFFFE;

  /** A mesh may search for a route before it answers. */
  private static final long PATIENCE = 5 * SECOND;

  private final RadioProfile radio;
  private boolean checked;
  private int id;

  XbeeBridge(RadioProfile radio, Host host) {
    super(new XbeeFraming(radio.apiMode() == 2), host);
    this.radio = radio;
  }

  @Override
  public String describe(byte[] packet, Function<byte[], String> frames) {
    return XbeePacket.parse(packet).describe(frames);
  }

  @Override
  protected void onOpen() {
    ask("AP");
  }

  @Override
  protected void onPacket(byte[] bytes) {
    XbeePacket packet = XbeePacket.parse(bytes);
    if (packet.name().equals("RX")) {
      host.received(packet.address(), packet.payload());
    } else if (packet.id() == id && packet.type() == XbeePacket.AT_REPLY) {
      onReply(packet);
    } else if (packet.id() == id && packet.name().equals("TX status")) {
      answered();
    }
  }

  @Override
  protected void onSend(Address to, byte[] frame) {
    WireWriter packet = new WireWriter();
    if (radio.bridge() == BridgeKind.XBEE) {
      packet
          .u8(XbeePacket.TX)
          .u8(nextId())
          .fixed(to.or(BROADCAST), 8)
          .fixed(UNKNOWN_SHORT_ADDRESS, 2)
          .u8(0);
    } else if (to.bytes() == 8) {
      packet.u8(XbeePacket.TX_64).u8(nextId()).fixed(to.value(), 8);
    } else {
      packet.u8(XbeePacket.TX_16).u8(nextId()).fixed(to.or(BROADCAST), 2);
    }
    write(packet.u8(0).bytes(frame).toBytes());
    await(PATIENCE);
  }

  @Override
  protected void onNoAnswer() {
    if (!checked) {
      host.failed(
          "the XBee does not answer; set AP="
              + radio.apiMode()
              + " and "
              + radio.baud()
              + " baud on it");
    }
  }

  private void onReply(XbeePacket reply) {
    long value = new BigInteger(1, reply.payload()).longValue();
    if (reply.command().equals("AP") && value != radio.apiMode()) {
      host.failed(
          "the XBee is in API mode "
              + value
              + "; set AP="
              + radio.apiMode()
              + " on it, or api_mode in the site file");
    } else if (reply.command().equals("AP")) {
      ask("NP");
    } else if (reply.status() == 0 && value < radio.maxFrameBytes()) {
      host.failed(
          "the XBee carries only " + value + " bytes; set frame-bytes to that in its profile");
    } else {
      checked = true;
      answered();
    }
  }

  private void ask(String command) {
    write(new WireWriter().u8(XbeePacket.AT).u8(nextId()).bytes(command.getBytes(UTF_8)).toBytes());
    await(2 * SECOND);
  }

  /** Id 0 would suppress the answer. */
  private int nextId() {
    id = id % 255 + 1;
    return id;
  }
}
