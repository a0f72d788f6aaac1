package org.motewatch.profiles.trace;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.motewatch.profiles.InputException;
import org.motewatch.profiles.Profiles;
import org.motewatch.profiles.model.BridgeKind;
import org.motewatch.profiles.model.RadioProfile;

/**
 * A recording. The file's first line is {@code motewatch-trace 1 DIALECT}, and each other is the
 * seconds since the start, {@code >} to the radio or {@code <} from it, and the bytes in hex.
 *
 * @param dialect the bridge, and after a space the XBee's API mode or {@code sf}
 */
public record Trace(String dialect, List<Burst> bursts) {
  static final String FIRST_WORDS = "motewatch-trace 1 ";

  private static final Pattern BURST =
      Pattern.compile("(\\d{1,9}(?:\\.\\d+)?)\\s+([<>])\\s+([\\p{XDigit} ]+)");
  private static final long LARGEST_FILE = 128L << 20;

  /** Bytes that were read or written in one go. */
  public record Burst(long time, boolean toRadio, String hex) {
    public byte[] bytes() {
      return HexFormat.of().parseHex(hex);
    }
  }

  public static String dialect(RadioProfile radio, boolean overSerialForwarder) {
    boolean xbee = radio.bridge() == BridgeKind.XBEE || radio.bridge() == BridgeKind.XBEE_802154;
    return radio.bridge() + (xbee ? " " + radio.apiMode() : overSerialForwarder ? " sf" : "");
  }

  /** A last line that was cut short, as by a power failure, is left out. */
  public static Trace read(Path file) {
    List<String> lines;
    try {
      if (Files.size(file) > LARGEST_FILE) {
        throw new InputException(file + " is larger than any trace");
      }
      lines = Files.readString(file).replace("\uFEFF", "").lines().map(String::strip).toList();
    } catch (IOException e) {
      throw InputException.unreadable(file, e);
    }
    if (lines.isEmpty() || !lines.get(0).startsWith(FIRST_WORDS)) {
      throw new InputException(
          file
              + " does not begin with '"
              + FIRST_WORDS.strip()
              + "', so it is no trace that this version reads");
    }
    List<Burst> bursts = new ArrayList<>();
    for (int i = 1; i < lines.size(); i++) {
      Matcher parts = BURST.matcher(lines.get(i));
      String hex = parts.matches() ? parts.group(3).replace(" ", "") : "";
      if (!hex.isEmpty() && hex.length() % 2 == 0) {
        bursts.add(
            new Burst(
                Math.round(Double.parseDouble(parts.group(1)) * 1e6),
                parts.group(2).equals(">"),
                hex));
      } else if (i < lines.size() - 1 && !lines.get(i).isEmpty() && !lines.get(i).startsWith("#")) {
        throw new InputException(file + " line " + (i + 1) + " is not like '0.25 < 7e45'");
      }
    }
    return new Trace(lines.get(0).substring(FIRST_WORDS.length()).strip(), bursts);
  }

  public boolean isOverSerialForwarder() {
    return dialect.endsWith(" sf");
  }

  /** A built-in radio that speaks this dialect. */
  public RadioProfile radio() {
    for (String mode : List.of("2", "1")) {
      Profiles profiles = Profiles.extendedBy(Map.of("radio.xbee-zigbee.api-mode", mode));
      for (String name : profiles.names("radio")) {
        if (dialect(profiles.radio(name), isOverSerialForwarder()).equals(dialect)) {
          return profiles.radio(name);
        }
      }
    }
    throw new InputException("the trace's dialect '" + dialect + "' is not known");
  }
}
