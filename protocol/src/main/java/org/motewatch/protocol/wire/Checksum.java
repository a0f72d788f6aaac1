package org.motewatch.protocol.wire;

import java.util.zip.CRC32C;

/** CRC-32C, which guards what is kept on disk. */
public final class Checksum {
  private Checksum() {}

  /** Of the first {@code length} bytes. */
  public static int of(byte[] bytes, int length) {
    CRC32C crc = new CRC32C();
    crc.update(bytes, 0, length);
    return (int) crc.getValue();
  }
}
