package org.motewatch.profiles;

import static org.motewatch.profiles.Section.REQUIRED;
import static org.motewatch.protocol.time.Micros.HOUR;

import org.jspecify.annotations.Nullable;
import org.motewatch.profiles.model.BridgeKind;
import org.motewatch.profiles.model.Lora;
import org.motewatch.profiles.model.RadioProfile;
import org.motewatch.protocol.link.Medium;

/** Checks a radio profile's keys against each other and against its bridge. */
final class RadioReader {
  private static final double NANO = 1e-9;
  private static final int TAG_BYTES_ON_IP = 16;

  private RadioReader() {}

  static RadioProfile read(String name, Section keys) {
    BridgeKind bridge = keys.constant("bridge", BridgeKind.NONE);
    int shortestTag = bridge == BridgeKind.TCP ? TAG_BYTES_ON_IP : Medium.MIN_TAG_BYTES;
    int tagBytes = keys.whole("tag-bytes", shortestTag, shortestTag, Medium.MAX_TAG_BYTES);
    int frameBytes =
        keys.whole(
            "frame-bytes", REQUIRED, Medium.MIN_UNTAGGED_BYTES + tagBytes, largestFrame(bridge));
    Lora lora = lora(bridge, keys);
    double bitsPerSecond = keys.number("bits-per-second", lora == null ? REQUIRED : 1, 1, 1e12);
    double volts = keys.number("volts", 0, 0, 1e3);
    RadioProfile radio =
        new RadioProfile(
            name,
            bridge,
            keys.whole("baud", 9600, 300, 4_000_000),
            keys.whole("api-mode", 2, 1, 2),
            frameBytes,
            keys.whole("header-bytes", 0, 0, 65_535),
            keys.flag("padded", false),
            tagBytes,
            bitsPerSecond,
            lora,
            keys.flag("needs-region", false),
            keys.number("duty-cycle", 1, 1e-6, 1),
            keys.number("range-metres", REQUIRED, 0.01, 1e7),
            watts("send", keys, volts, bitsPerSecond),
            NANO * keys.number("amplifier-nanojoules-per-bit-m2", 0, 0, 1e12),
            watts("receive", keys, volts, bitsPerSecond));
    keys.expectNoMore();
    if (radio.dutyCycle() * (double) HOUR < 2.0 * (double) radio.airtime(radio.maxFrameBytes())) {
      throw keys.problem("duty-cycle", "leaves no time for two frames an hour");
    }
    return radio;
  }

  private static int largestFrame(BridgeKind bridge) {
    return switch (bridge) {
      case NONE -> 65_535;
      case TCP -> 1024;
      case RYLR -> 180;
      default -> 240;
    };
  }

  private static double watts(String what, Section keys, double volts, double bitsPerSecond) {
    return volts * keys.number(what + "-milliamps", 0, 0, 1e6) / 1000
        + NANO * bitsPerSecond * keys.number(what + "-nanojoules-per-bit", 0, 0, 1e12);
  }

  private static @Nullable Lora lora(BridgeKind bridge, Section keys) {
    boolean needed = bridge == BridgeKind.RYLR || bridge == BridgeKind.RNODE;
    int bandwidth = Integer.parseInt(keys.choice("bandwidth-hertz", "125000", "250000", "500000"));
    // The RYLR998 goes up to 9 at 125 kHz, and one further each time the bandwidth doubles.
    int slowest = bridge == BridgeKind.RYLR ? 9 + bandwidth / 250_000 : 12;
    Lora lora =
        new Lora(
            keys.whole("spreading-factor", needed ? REQUIRED : 0, 7, slowest),
            bandwidth,
            keys.whole("preamble", 8, 4, 24),
            (long) keys.number("frequency-hertz", 0, 1e8, 1.1e9),
            keys.whole("power-dbm", 0, 0, 22));
    return lora.spreadingFactor() == 0 ? null : lora;
  }
}
