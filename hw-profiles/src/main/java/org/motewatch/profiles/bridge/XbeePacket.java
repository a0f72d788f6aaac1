package org.motewatch.profiles.bridge;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.nio.ByteBuffer;
import java.util.Map;
import java.util.StringJoiner;
import java.util.function.Function;

/**
 * The fields of an XBee API packet that matter here.
 *
 * @param id -1 where the type has none, like {@code status}
 * @param command of an AT packet; otherwise empty
 */
record XbeePacket(int type, int id, Address address, String command, int status, ByteBuffer data) {
  static final int TX_64 = 0x00;
  static final int TX_16 = 0x01;
  static final int AT = 0x08;
  static final int TX = 0x10;
  static final int AT_REPLY = 0x88;

  private static final int MODEM_STATUS = 0x8A;

  /** Each type's name, then its fields: id, address, command, status, and bytes that are passed. */
  private static final Map<Integer, String> LAYOUTS =
      Map.ofEntries(
          Map.entry(TX_64, "TX:iAAAAAAAA-"),
          Map.entry(TX_16, "TX:iAA-"),
          Map.entry(AT, "AT:icc"),
          Map.entry(0x09, "queued AT:icc"),
          Map.entry(TX, "TX:iAAAAAAAA----"),
          Map.entry(0x80, "RX:AAAAAAAA--"),
          Map.entry(0x81, "RX:AA--"),
          Map.entry(0x83, "IO sample:AA--"),
          Map.entry(AT_REPLY, "AT reply:iccs"),
          Map.entry(0x89, "TX status:is"),
          Map.entry(MODEM_STATUS, "modem status:s"),
          Map.entry(0x8B, "TX status:i---s-"),
          Map.entry(0x90, "RX:AAAAAAAA---"),
          Map.entry(0x91, "RX:AAAAAAAA---------"),
          Map.entry(0x92, "IO sample:AAAAAAAA---"));

  /** A packet of an unknown type, or one too short for its type, has the type -1. */
  static XbeePacket parse(byte[] packet) {
    String layout = LAYOUTS.getOrDefault(packet[0] & 0xFF, "");
    String fields = layout.substring(layout.indexOf(':') + 1);
    if (fields.isEmpty() || packet.length <= fields.length()) {
      return new XbeePacket(-1, -1, Address.EVERYONE, "", -1, ByteBuffer.wrap(packet));
    }
    Address address = Address.EVERYONE;
    for (int i = fields.indexOf('A'); i >= 0 && i <= fields.lastIndexOf('A'); i++) {
      address = new Address(address.value() << 8 | (packet[1 + i] & 0xFF), address.bytes() + 1);
    }
    return new XbeePacket(
        packet[0] & 0xFF,
        field(packet, fields.indexOf('i')),
        address,
        fields.contains("c") ? new String(packet, 1 + fields.indexOf('c'), 2, ISO_8859_1) : "",
        field(packet, fields.indexOf('s')),
        ByteBuffer.wrap(Bridge.from(packet, 1 + fields.length())));
  }

  String name() {
    String layout = LAYOUTS.getOrDefault(type, "unknown:");
    return layout.substring(0, layout.indexOf(':'));
  }

  byte[] payload() {
    byte[] payload = new byte[data.limit()];
    data.get(0, payload);
    return payload;
  }

  String describe(Function<byte[], String> frames) {
    StringJoiner text = new StringJoiner(" ");
    text.add(type < 0 ? name() : String.format("%02X %s", type, name()));
    if (!command.isEmpty()) {
      text.add(command);
    }
    if (id >= 0) {
      text.add(String.format("id=%02X", id));
    }
    if (address.bytes() > 0) {
      text.add((name().equals("TX") ? "to " : "from ") + address);
    }
    if (status >= 0) {
      text.add(String.format("status=%02X", status));
    }
    if (data.limit() > 0) {
      text.add(name().matches("[TR]X") ? frames.apply(payload()) : Bridge.hex(payload()));
    }
    return text.toString();
  }

  private static int field(byte[] packet, int index) {
    return index < 0 ? -1 : packet[1 + index] & 0xFF;
  }
}
