package org.motewatch.protocol.seal;

import java.nio.ByteBuffer;
import java.security.GeneralSecurityException;
import java.security.MessageDigest;
import java.util.Arrays;
import javax.crypto.Cipher;
import javax.crypto.Mac;
import javax.crypto.spec.IvParameterSpec;
import javax.crypto.spec.SecretKeySpec;

/**
 * Seals or opens the frames of one direction: AES-CTR, then truncated HMAC-SHA256. Only the
 * counter's low byte is sent. The tag covers all of it, so a frame opens once at most.
 */
public final class FrameCipher {
  private static final int COUNTER_SPAN = 256;

  /** It gets its key anew for each frame. One for each link would take 2 kB a node. */
  private static final ThreadLocal<Cipher> CIPHER = ThreadLocal.withInitial(FrameCipher::newCipher);

  private final SecretKeySpec cipherKey;

  private final Mac mac;
  private final int tagBytes;
  private long next;

  FrameCipher(byte[] material, int tagBytes, long firstCounter) {
    this.cipherKey = new SecretKeySpec(material, 0, Secret.BYTES, "AES");
    this.mac = Secret.hmac(material, Secret.BYTES, Secret.BYTES);
    this.tagBytes = tagBytes;
    this.next = firstCounter;
  }

  /** For a parent's broadcasts. The salt is new at each start of the parent. */
  public static FrameCipher forNotices(Secret key, long salt, int tagBytes, long firstCounter) {
    return new FrameCipher(key.derive('N', salt, 0), tagBytes, firstCounter);
  }

  /** What sealing adds to a header and a body. */
  public static int overhead(int tagBytes) {
    return 1 + tagBytes;
  }

  public long nextCounter() {
    return next;
  }

  public byte[] seal(byte[] header, byte[] body) {
    long counter = next++;
    byte[] frame = Arrays.copyOf(header, header.length + body.length + overhead(tagBytes));
    frame[header.length] = (byte) counter;
    byte[] hidden = crypt(counter, body, 0, body.length);
    System.arraycopy(hidden, 0, frame, header.length + 1, hidden.length);
    System.arraycopy(tag(counter, frame), 0, frame, frame.length - tagBytes, tagBytes);
    return frame;
  }

  /** The body of a frame. A refusal changes nothing. */
  public byte[] open(byte[] frame, int headerBytes) throws RefusedException {
    int bodyBytes = frame.length - headerBytes - overhead(tagBytes);
    if (bodyBytes < 0) {
      throw new RefusedException(Refusal.MALFORMED);
    }
    long counter = next + Math.floorMod(frame[headerBytes] - next, COUNTER_SPAN);
    if (!isAuthentic(counter, frame)) {
      boolean seenBefore = isAuthentic(counter - COUNTER_SPAN, frame);
      throw new RefusedException(seenBefore ? Refusal.REPLAYED : Refusal.BAD_TAG);
    }
    next = counter + 1;
    return crypt(counter, frame, headerBytes + 1, bodyBytes);
  }

  private boolean isAuthentic(long counter, byte[] frame) {
    return MessageDigest.isEqual(
        Arrays.copyOf(tag(counter, frame), tagBytes),
        Arrays.copyOfRange(frame, frame.length - tagBytes, frame.length));
  }

  private byte[] tag(long counter, byte[] frame) {
    mac.update(block(counter), 0, Long.BYTES);
    mac.update(frame, 0, frame.length - tagBytes);
    return mac.doFinal();
  }

  private byte[] crypt(long counter, byte[] bytes, int offset, int length) {
    if (length == 0) {
      return new byte[0];
    }
    try {
      Cipher cipher = CIPHER.get();
      cipher.init(Cipher.ENCRYPT_MODE, cipherKey, new IvParameterSpec(block(counter)));
      return cipher.doFinal(bytes, offset, length);
    } catch (GeneralSecurityException e) {
      throw new IllegalStateException("AES-CTR takes any input", e);
    }
  }

  private static Cipher newCipher() {
    try {
      return Cipher.getInstance("AES/CTR/NoPadding");
    } catch (GeneralSecurityException e) {
      throw new IllegalStateException("this Java runtime has no AES-CTR", e);
    }
  }

  private static byte[] block(long counter) {
    return ByteBuffer.allocate(16).putLong(counter).array();
  }
}
