package org.motewatch.profiles.bridge;

import java.util.HexFormat;

/**
 * Where a radio says that a packet came from, in {@code bytes} bytes. With none, it is everyone.
 */
public record Address(long value, int bytes) {
  public static final Address EVERYONE = new Address(0, 0);

  /** This address, or the radio's own way to say everyone. */
  long or(long broadcast) {
    return bytes == 0 ? broadcast : value;
  }

  @Override
  public String toString() {
    return bytes == 0 ? "everyone" : HexFormat.of().withUpperCase().toHexDigits(value, 2 * bytes);
  }
}
