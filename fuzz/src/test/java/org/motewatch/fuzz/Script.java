package org.motewatch.fuzz;

import java.io.IOException;
import java.nio.ByteBuffer;
import org.motewatch.protocol.wire.WireWriter;

/** An input as steps. Each is a byte that says what to do, a length, and that many bytes. */
public final class Script {
  /** What a target does with one step. */
  public interface Step {
    void take(int action, byte[] bytes) throws IOException;
  }

  private final WireWriter out = new WireWriter();

  public Script add(int action, byte[] bytes) {
    out.u8(action).u8(bytes.length).bytes(bytes);
    return this;
  }

  public byte[] toBytes() {
    return out.toBytes();
  }

  public static void play(byte[] input, Step step) throws IOException {
    for (ByteBuffer in = ByteBuffer.wrap(input); in.remaining() >= 2; ) {
      int action = in.get() & 0xFF;
      byte[] bytes = new byte[Math.min(in.get() & 0xFF, in.remaining())];
      in.get(bytes);
      step.take(action, bytes);
    }
  }
}
