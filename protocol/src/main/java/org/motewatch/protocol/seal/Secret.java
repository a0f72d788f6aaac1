package org.motewatch.protocol.seal;

import java.security.GeneralSecurityException;
import java.util.HexFormat;
import java.util.random.RandomGenerator;
import javax.crypto.Mac;
import javax.crypto.spec.SecretKeySpec;
import org.motewatch.protocol.wire.WireWriter;

/** A provisioned key of 128 bits. It never prints itself. */
public final class Secret {
  public static final int BYTES = 16;

  private final byte[] bytes;

  public Secret(byte[] bytes) {
    if (bytes.length != BYTES) {
      throw new IllegalArgumentException("a key has " + BYTES + " bytes, not " + bytes.length);
    }
    this.bytes = bytes.clone();
  }

  public static Secret random(RandomGenerator random) {
    byte[] bytes = new byte[BYTES];
    random.nextBytes(bytes);
    return new Secret(bytes);
  }

  /** For a configuration file, and nowhere else. */
  public String reveal() {
    return HexFormat.of().formatHex(bytes);
  }

  /** 32 bytes of key material for one purpose and one pair of random numbers. */
  byte[] derive(char purpose, long first, long second) {
    return hmac(bytes, 0, BYTES)
        .doFinal(new WireWriter().u8(purpose).fixed(first, 8).fixed(second, 8).toBytes());
  }

  static Mac hmac(byte[] key, int offset, int length) {
    try {
      Mac mac = Mac.getInstance("HmacSHA256");
      mac.init(new SecretKeySpec(key, offset, length, "HmacSHA256"));
      return mac;
    } catch (GeneralSecurityException e) {
      throw new IllegalStateException("every Java runtime has HMAC-SHA256", e);
    }
  }

  @Override
  public String toString() {
    return "Secret[hidden]";
  }
}
