package org.motewatch.profiles.framing;

import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/** One way to mark packets on a serial line. */
public interface Framing {
  /** What the front of a buffer holds: a packet, junk, a separator, or too little to tell. */
  final class Front {
    static final Front INCOMPLETE = new Front(0, null, false);

    final int consumed;
    final byte @Nullable [] packet;
    final boolean junk;

    private Front(int consumed, byte @Nullable [] packet, boolean junk) {
      this.consumed = consumed;
      this.packet = packet;
      this.junk = junk;
    }

    static Front packet(int consumed, byte[] packet) {
      return new Front(consumed, packet, false);
    }

    static Front junk(int consumed) {
      return new Front(consumed, null, true);
    }

    static Front separator() {
      return new Front(1, null, false);
    }
  }

  /** Looks at the bytes from the buffer's index 0 to its limit, of which there is at least one. */
  Front parse(ByteBuffer bytes);

  byte[] wrap(byte[] packet);

  /** Whether a packet that stopped half way could swallow the next one. */
  default boolean countsBytes() {
    return false;
  }
}
