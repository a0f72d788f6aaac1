package org.motewatch.protocol.seal;

import java.nio.ByteBuffer;
import java.security.MessageDigest;
import java.util.Arrays;
import javax.crypto.Mac;
import org.motewatch.protocol.wire.WireWriter;

/**
 * Each side gives 64 random bits, and both derive fresh keys from them, as in RFC 8613 appendix
 * B.2. So no counter has to survive a restart, and a frame of an earlier session opens in no later
 * one.
 */
public final class Handshake {
  private static final int NONCE_BYTES = 8;

  private final Secret key;
  private final int tagBytes;

  public Handshake(Secret key, int tagBytes) {
    this.key = key;
    this.tagBytes = tagBytes;
  }

  /**
   * A handshake frame: header, nonce, tag.
   *
   * @param answered the child's nonce in the parent's answer, and 0 in the child's greeting
   */
  public byte[] write(byte[] header, long nonce, long answered) {
    WireWriter frame = new WireWriter().bytes(header).fixed(nonce, NONCE_BYTES);
    Mac mac = Secret.hmac(key.derive('H', answered, 0), Secret.BYTES, Secret.BYTES);
    return frame.bytes(Arrays.copyOf(mac.doFinal(frame.toBytes()), tagBytes)).toBytes();
  }

  /** The nonce of a frame that {@link #write} made. */
  public long read(byte[] frame, int headerBytes, long answered) throws RefusedException {
    if (frame.length != headerBytes + NONCE_BYTES + tagBytes) {
      throw new RefusedException(Refusal.MALFORMED);
    }
    long nonce = ByteBuffer.wrap(frame).getLong(headerBytes);
    if (!MessageDigest.isEqual(frame, write(Arrays.copyOf(frame, headerBytes), nonce, answered))) {
      throw new RefusedException(Refusal.BAD_TAG);
    }
    return nonce;
  }

  /**
   * A parent's word that it has no session for a frame: the header, and a tag over both. No frame
   * is sent twice, so the tag is good for that one alone.
   */
  public byte[] reset(byte[] header, byte[] unread) {
    Mac mac = Secret.hmac(key.derive('R', 0, 0), Secret.BYTES, Secret.BYTES);
    mac.update(header);
    return new WireWriter()
        .bytes(header)
        .bytes(Arrays.copyOf(mac.doFinal(unread), tagBytes))
        .toBytes();
  }

  /** Whether a frame is what {@link #reset} makes for this one. */
  public boolean isReset(byte[] frame, int headerBytes, byte[] unread) {
    return MessageDigest.isEqual(frame, reset(Arrays.copyOf(frame, headerBytes), unread));
  }

  public Session session(long childNonce, long parentNonce) {
    return new Session(
        childNonce,
        new FrameCipher(key.derive('U', childNonce, parentNonce), tagBytes, 0),
        new FrameCipher(key.derive('D', childNonce, parentNonce), tagBytes, 0));
  }

  /** The keys of both directions. Each side seals with one and opens with the other. */
  public record Session(long childNonce, FrameCipher up, FrameCipher down) {}
}
