package org.motewatch.profiles.bridge;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.motewatch.protocol.time.Micros.MILLISECOND;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import org.motewatch.profiles.Profiles;

/** A bridge with nothing behind it but a record of what it did. */
final class Bench implements Bridge.Host {
  final List<byte[]> written = new ArrayList<>();
  final List<String> received = new ArrayList<>();
  final Bridge bridge;
  String failure = "";
  long now;

  Bench(String radio, String... keysAndValues) {
    Map<String, String> keys = new HashMap<>(Map.of("radio.own.like", radio));
    for (int i = 0; i < keysAndValues.length; i += 2) {
      keys.put("radio.own." + keysAndValues[i], keysAndValues[i + 1]);
    }
    bridge = Bridge.of(Profiles.extendedBy(keys).radio("own"), 6, false, this);
  }

  @Override
  public void write(byte[] bytes) {
    written.add(bytes);
  }

  @Override
  public void received(Address source, byte[] frame) {
    received.add(source + ": " + Bridge.hex(frame));
  }

  @Override
  public void failed(String why) {
    failure = why;
  }

  void feed(byte[] bytes) {
    bridge.feed(bytes, bytes.length, now);
  }

  void feedPacket(String hex) {
    feed(bridge.framing().wrap(HexFormat.of().parseHex(hex.replace(" ", ""))));
  }

  void feedLine(String line) {
    feed((line + "\r\n").getBytes(UTF_8));
  }

  String lastLine() {
    return new String(written.get(written.size() - 1), UTF_8).strip();
  }

  void waitFor(long duration) {
    for (long end = now + duration; now < end; now += 200 * MILLISECOND) {
      bridge.poll(now, true);
    }
  }
}
