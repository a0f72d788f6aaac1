package org.motewatch.testbed.field;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.motewatch.profiles.framing.AtFraming;
import org.motewatch.profiles.framing.Deframer;
import org.motewatch.profiles.framing.FlagFraming;
import org.motewatch.profiles.framing.Framing;
import org.motewatch.profiles.framing.LengthFraming;
import org.motewatch.profiles.framing.XbeeFraming;
import org.motewatch.profiles.model.BridgeKind;
import org.motewatch.profiles.model.RadioProfile;
import org.motewatch.profiles.port.Daemons;
import org.motewatch.profiles.port.Line;
import org.motewatch.protocol.wire.WireWriter;

/** The serial side of one radio, as its documentation describes it, fresh from the factory. */
final class Emulator implements AutoCloseable {
  private static final long EVERYONE = -1;
  private static final long SERIAL_NUMBERS = 0x0013A200417E7D10L;

  final int number;
  private final RadioProfile profile;
  private final Line line;
  private final boolean asForwarder;
  private final Ether ether;
  private final Framing framing;
  private final BlockingQueue<byte[]> output = new ArrayBlockingQueue<>(256);
  private final List<Thread> threads =
      List.of(
          Daemons.thread("emulator in", this::keepReading),
          Daemons.thread("emulator out", this::keepWriting));
  private final Map<String, String> settings =
      new ConcurrentHashMap<>(
          Map.of(
              "BAND",
              "915000000",
              "CRFOP",
              "22",
              "NETWORKID",
              "18",
              "PARAMETER",
              "9,7,1,12",
              "ADDRESS",
              "0"));

  Emulator(RadioProfile profile, int number, Line line, boolean asForwarder, Ether ether) {
    this.profile = profile;
    this.number = number;
    this.line = line;
    this.asForwarder = asForwarder;
    this.ether = ether;
    this.framing =
        switch (profile.bridge()) {
          case XBEE, XBEE_802154 -> new XbeeFraming(profile.apiMode() == 2);
          case RYLR -> new AtFraming();
          case KISS, RNODE -> FlagFraming.KISS;
          default -> asForwarder ? new LengthFraming(1) : FlagFraming.HDLC;
        };
  }

  void start() {
    threads.forEach(Thread::start);
  }

  String band() {
    return settings.get("BAND");
  }

  boolean hears(Emulator from, long address) {
    long own =
        profile.bridge() == BridgeKind.RYLR
            ? Long.parseLong(settings.get("ADDRESS"))
            : SERIAL_NUMBERS + number;
    return band().equals(from.band()) && (address == EVERYONE || address == own);
  }

  /** The bytes with which this radio tells its host of a packet. */
  byte[] announce(Emulator from, byte[] payload) {
    WireWriter packet = new WireWriter();
    switch (profile.bridge()) {
      case TINYOS -> packet.bytes(asForwarder ? new byte[0] : new byte[] {0x45}).bytes(payload);
      case XBEE ->
          packet
              .u8(0x90)
              .fixed(SERIAL_NUMBERS + from.number, 8)
              .fixed(0xFFFE, 2)
              .u8(1)
              .bytes(payload);
      case XBEE_802154 ->
          packet.u8(0x80).fixed(SERIAL_NUMBERS + from.number, 8).u8(40).u8(0).bytes(payload);
      case RYLR ->
          packet
              .bytes(text("+RCV=" + from.settings.get("ADDRESS") + "," + payload.length + ","))
              .bytes(payload)
              .bytes(text(",-41,10"));
      case KISS, RNODE -> packet.u8(0).bytes(payload);
      default -> {
        return payload.clone();
      }
    }
    return framing.wrap(packet.toBytes());
  }

  /** With no host reading, a real UART's bytes are simply lost. */
  void say(byte[] bytes) {
    while (!output.offer(bytes)) {
      output.poll();
    }
  }

  @Override
  public void close() {
    threads.forEach(Thread::interrupt);
    line.close();
  }

  private void keepReading() {
    Deframer deframer = new Deframer(framing, this::onPacket);
    byte[] buffer = new byte[512];
    int greeting = asForwarder ? 2 : 0;
    say(asForwarder ? new byte[] {0x55, 0x20} : text("\r\nboot: radio firmware 1.2\r\n"));
    try {
      while (!Thread.interrupted()) {
        int count = line.read(buffer);
        byte[] bytes = Arrays.copyOf(buffer, count);
        int skipped = Math.min(greeting, bytes.length);
        greeting -= skipped;
        if (profile.bridge() == BridgeKind.TRANSPARENT) {
          // It keeps no boundaries: it splits wherever its packet is full.
          for (int from = 0; from < bytes.length; from += 58) {
            ether.transmit(
                this, EVERYONE, Arrays.copyOfRange(bytes, from, Math.min(bytes.length, from + 58)));
          }
        } else {
          deframer.feed(Arrays.copyOfRange(bytes, skipped, bytes.length), bytes.length - skipped);
        }
      }
    } catch (IOException unplugged) {
      close();
    }
  }

  private void keepWriting() throws InterruptedException {
    try {
      while (true) {
        line.write(output.take());
      }
    } catch (IOException unplugged) {
      close();
    }
  }

  private void onPacket(byte[] packet) {
    switch (profile.bridge()) {
      case TINYOS -> onTinyOs(packet);
      case XBEE, XBEE_802154 -> onXbee(packet);
      case RYLR -> onRylr(new String(packet, ISO_8859_1));
      default -> onKiss(packet);
    }
  }

  private void onTinyOs(byte[] packet) {
    if (!asForwarder) {
      if (packet[0] != 0x44) {
        return;
      }
      answer(0x43, packet[1]);
    }
    byte[] message = from(packet, asForwarder ? 0 : 2);
    if (message.length <= 8 + 28) {
      // The radio stack puts in the mote's own address.
      message[4] = 1;
      ether.transmit(this, EVERYONE, message);
    }
  }

  private void onXbee(byte[] packet) {
    ByteBuffer fields = ByteBuffer.wrap(packet);
    boolean mesh = profile.bridge() == BridgeKind.XBEE;
    if (packet[0] == 0x08 && packet[2] == 'A') {
      answer(0x88, packet[1], 'A', 'P', 0, profile.apiMode());
    } else if (packet[0] == 0x08) {
      answer(0x88, packet[1], packet[2], packet[3], mesh ? 0 : 2, 0, 84);
    } else if (packet[0] == 0x10 && mesh) {
      answer(0x8B, packet[1], 0xFF, 0xFE, 0, 0, 0);
      ether.transmit(
          this, fields.getLong(2) == 0xFFFF ? EVERYONE : fields.getLong(2), from(packet, 14));
    } else if (packet[0] <= 0x01 && !mesh) {
      answer(0x89, packet[1], 0);
      ether.transmit(
          this,
          packet[0] == 0 ? fields.getLong(2) : fields.getShort(2),
          from(packet, packet[0] == 0 ? 11 : 5));
    }
  }

  private void onRylr(String command) {
    Matcher send = Pattern.compile("AT\\+SEND=(\\d+),(\\d+),(.*)").matcher(command);
    Matcher setting = Pattern.compile("AT\\+(\\w+)(?:\\?|=(.*))").matcher(command);
    if (send.matches()) {
      say(text(send.group(3).length() > 240 ? "+ERR=13\r\n" : "+OK\r\n"));
      ether.transmit(
          this,
          send.group(1).equals("0") ? EVERYONE : Long.parseLong(send.group(1)),
          text(send.group(3)));
    } else if (!setting.matches() || !settings.containsKey(setting.group(1))) {
      say(text("+ERR=4\r\n"));
    } else if (setting.group(2) == null) {
      say(text("+" + setting.group(1) + "=" + settings.get(setting.group(1)) + "\r\n"));
    } else {
      settings.put(setting.group(1), setting.group(2));
      say(text("+OK\r\n"));
    }
  }

  private void onKiss(byte[] packet) {
    if (packet[0] == 0) {
      ether.transmit(this, EVERYONE, from(packet, 1));
    } else if (profile.bridge() == BridgeKind.RNODE) {
      if (packet[0] == 1) {
        settings.put("BAND", Integer.toString(ByteBuffer.wrap(packet).getInt(1)));
      }
      say(framing.wrap(packet));
    }
  }

  private void answer(int... bytes) {
    WireWriter packet = new WireWriter();
    Arrays.stream(bytes).forEach(packet::u8);
    say(framing.wrap(packet.toBytes()));
  }

  private static byte[] from(byte[] packet, int index) {
    return Arrays.copyOfRange(packet, index, packet.length);
  }

  private static byte[] text(String text) {
    return text.getBytes(ISO_8859_1);
  }
}
