package org.motewatch.profiles.bridge;

import static org.motewatch.protocol.time.Micros.SECOND;

import java.math.BigInteger;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;
import org.motewatch.profiles.framing.FlagFraming;
import org.motewatch.profiles.model.BridgeKind;
import org.motewatch.profiles.model.Lora;
import org.motewatch.profiles.model.RadioProfile;
import org.motewatch.protocol.wire.WireWriter;

/** A KISS modem. An RNode is first given the site's LoRa settings, and must echo each. */
final class KissBridge extends Bridge {
  private static final int DATA = 0;
  private static final int FREQUENCY = 1;
  private static final List<String> COMMANDS =
      List.of(
          "data",
          "frequency",
          "bandwidth",
          "power",
          "spreading factor",
          "coding rate",
          "radio state");

  /** Opening the port resets the board, which takes a few seconds to come back. */
  private static final int ATTEMPTS = 6;

  /** The synthesiser's steps are some dozens of hertz. */
  private static final int FREQUENCY_SLACK = 500;

  private final Map<Integer, Long> unconfirmed = new TreeMap<>();
  private int attempts;

  KissBridge(RadioProfile radio, Host host) {
    super(FlagFraming.KISS, host);
    Lora lora = radio.lora();
    if (radio.bridge() == BridgeKind.RNODE && lora != null) {
      long[] values = {
        lora.frequencyHertz(), lora.bandwidthHertz(), lora.powerDbm(), lora.spreadingFactor(), 5, 1
      };
      for (long value : values) {
        unconfirmed.put(FREQUENCY + unconfirmed.size(), value);
      }
    }
  }

  @Override
  public String describe(byte[] packet, Function<byte[], String> frames) {
    int command = packet[0] & 0xFF;
    if (command == DATA) {
      return frames.apply(from(packet, 1));
    }
    return command < COMMANDS.size()
        ? COMMANDS.get(command) + " " + value(packet)
        : "command " + hex(packet);
  }

  @Override
  protected void onOpen() {
    unconfirmed.forEach(
        (command, value) ->
            write(new WireWriter().u8(command).fixed(value, command <= 2 ? 4 : 1).toBytes()));
    if (!unconfirmed.isEmpty()) {
      await(SECOND);
    }
  }

  @Override
  protected void onPacket(byte[] packet) {
    int command = packet[0] & 0xFF;
    Long wanted = unconfirmed.get(command);
    if (command == DATA && packet.length > 1) {
      host.received(Address.EVERYONE, from(packet, 1));
    } else if (wanted != null
        && Math.abs(value(packet) - wanted) <= (command == FREQUENCY ? FREQUENCY_SLACK : 0)) {
      unconfirmed.remove(command);
      if (unconfirmed.isEmpty()) {
        answered();
      }
    }
  }

  @Override
  protected void onSend(Address to, byte[] frame) {
    write(new WireWriter().u8(DATA).bytes(frame).toBytes());
  }

  @Override
  protected void onNoAnswer() {
    if (++attempts < ATTEMPTS) {
      onOpen();
    } else {
      host.failed(
          "the RNode does not confirm its "
              + COMMANDS.get(unconfirmed.keySet().iterator().next())
              + "; check that it is made for this band");
    }
  }

  private static long value(byte[] packet) {
    return new BigInteger(1, from(packet, 1)).longValue();
  }
}
