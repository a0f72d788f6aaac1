package org.motewatch.protocol;

import java.util.HexFormat;

/** Bytes written as hex, with a remark after each #. */
public final class Hex {
  private Hex() {}

  public static byte[] bytes(String annotated) {
    return HexFormat.of().parseHex(annotated.replaceAll("#.*|\\s", ""));
  }
}
