package org.motewatch.testbed.field;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import org.motewatch.profiles.Profiles;
import org.motewatch.profiles.model.RadioProfile;

/** What every bridge must carry, and the radios whose traces are kept. */
final class Contract {
  static final Path TRACES = Path.of("src/test/resources/traces");

  private Contract() {}

  static List<String> radios() {
    return List.of(
        "telosb",
        "telosb-sf",
        "xbee-zigbee",
        "xbee-zigbee-api1",
        "xbee-802154",
        "rylr998",
        "rnode",
        "kiss",
        "e32");
  }

  static RadioProfile profile(String radio) {
    Map<String, String> keys =
        new HashMap<>(
            Map.of(
                "radio.own.like",
                radio.replaceFirst("-(sf|api1)$", ""),
                "radio.own.api-mode",
                radio.endsWith("api1") ? "1" : "2"));
    if (Profiles.extendedBy(keys).radio("own").needsRegion()) {
      keys.put("radio.own.region", System.getProperty("motewatch.region", "EU868"));
    }
    return Profiles.extendedBy(keys).radio("own");
  }

  /** Every byte value, every framing's special bytes, awkward lengths, and the largest frame. */
  static List<byte[]> frames(RadioProfile radio) {
    List<byte[]> frames = new ArrayList<>();
    frames.add(HexFormat.of().parseHex("7E7D1113C0DB000D0A2C2B"));
    for (int length : new int[] {1, 3, 5, 6, 8, 12, 14}) {
      byte[] frame = new byte[length];
      Arrays.fill(frame, (byte) 0x7E);
      frames.add(frame);
    }
    for (int value = 0; value < 256; ) {
      byte[] frame = new byte[radio.maxFrameBytes()];
      for (int i = 0; i < frame.length; i++) {
        frame[i] = (byte) value++;
      }
      frames.add(frame);
    }
    return frames;
  }
}
