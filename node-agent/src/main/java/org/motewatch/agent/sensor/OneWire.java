package org.motewatch.agent.sensor;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A DS18B20 and its kin, through the kernel's w1_slave file. */
final class OneWire {
  private static final Pattern FILE =
      Pattern.compile(
          "((?:\\p{XDigit}{2} ){9}): crc=\\p{XDigit}{2} (YES|NO)\\s+(?:\\p{XDigit}{2} ){9}t=(-?\\d{1,7})\\s*");
  private static final int POWER_ON = 85_000;
  private static final int WEAK_SUPPLY = 127_937;

  /** A real 85 C leaves another value in this byte of the scratchpad. */
  private static final int POWER_ON_BYTE_6 = 0x0C;

  private OneWire() {}

  static double read(Path device) throws IOException {
    return parse(SysfsFiles.text(Files.isDirectory(device) ? device.resolve("w1_slave") : device));
  }

  static double parse(String text) throws IOException {
    Matcher parts = FILE.matcher(text);
    if (!parts.matches()) {
      throw new IOException("its answer is not two lines of nine bytes");
    }
    byte[] scratchpad = HexFormat.ofDelimiter(" ").parseHex(parts.group(1).strip());
    int milliDegrees = Integer.parseInt(parts.group(3));
    if (parts.group(2).equals("NO") || Arrays.equals(scratchpad, new byte[scratchpad.length])) {
      throw new IOException("its answer is damaged; check the data wire and its pull-up resistor");
    } else if ((milliDegrees == POWER_ON && scratchpad[6] == POWER_ON_BYTE_6)
        || milliDegrees == WEAK_SUPPLY) {
      throw new IOException("it lost power while measuring; check its supply");
    }
    return milliDegrees / 1000.0;
  }
}
