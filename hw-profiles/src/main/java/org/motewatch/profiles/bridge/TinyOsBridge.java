package org.motewatch.profiles.bridge;

import static org.motewatch.protocol.time.Micros.MILLISECOND;

import java.util.function.Function;
import org.motewatch.profiles.framing.FlagFraming;
import org.motewatch.protocol.wire.WireWriter;

/** A mote that runs TinyOS 2's BaseStation, on a serial line. */
final class TinyOsBridge extends Bridge {
  private static final int ACK = 0x43;
  private static final int PACKET_ACK = 0x44;
  private static final int PACKET_NO_ACK = 0x45;
  private static final long PATIENCE = 250 * MILLISECOND;
  private static final int MOST_UNANSWERED = 10;

  private byte sequence;
  private int unanswered;

  TinyOsBridge(Host host) {
    super(FlagFraming.HDLC, host);
  }

  @Override
  public String describe(byte[] packet, Function<byte[], String> frames) {
    if (packet[0] == PACKET_NO_ACK) {
      return "NOACK " + ActiveMessage.describe(from(packet, 1), frames);
    } else if (packet[0] == PACKET_ACK && packet.length > 1) {
      return String.format(
          "PACKET_ACK seq=%02X %s", packet[1], ActiveMessage.describe(from(packet, 2), frames));
    }
    return packet[0] == ACK && packet.length == 2
        ? String.format("ACK seq=%02X", packet[1])
        : "not TinyOS 2: " + hex(packet);
  }

  @Override
  protected void onPacket(byte[] packet) {
    if (packet[0] == PACKET_NO_ACK) {
      ActiveMessage.deliver(from(packet, 1), host);
    } else if (packet[0] == PACKET_ACK && packet.length > 1) {
      write(new byte[] {ACK, packet[1]});
      ActiveMessage.deliver(from(packet, 2), host);
    } else if (packet[0] == ACK && packet.length == 2 && packet[1] == sequence) {
      unanswered = 0;
      answered();
    }
  }

  /** Older motes take only packets that ask for an acknowledgement. */
  @Override
  protected void onSend(Address to, byte[] frame) {
    write(
        new WireWriter()
            .u8(PACKET_ACK)
            .u8(++sequence)
            .bytes(ActiveMessage.carrying(frame))
            .toBytes());
    await(PATIENCE);
  }

  @Override
  protected void onNoAnswer() {
    if (++unanswered == MOST_UNANSWERED) {
      host.failed(
          "the mote does not answer; check that it runs TinyOS 2's BaseStation, and the baud rate");
    }
  }
}
