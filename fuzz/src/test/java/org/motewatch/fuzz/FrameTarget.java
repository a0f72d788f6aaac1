package org.motewatch.fuzz;

import static org.motewatch.fuzz.Relay.DOWN_LINK;
import static org.motewatch.fuzz.Relay.KEY;
import static org.motewatch.fuzz.Relay.RADIO;
import static org.motewatch.fuzz.Relay.UP_LINK;
import static org.motewatch.protocol.time.Micros.MILLISECOND;
import static org.motewatch.protocol.time.Micros.MINUTE;
import static org.motewatch.protocol.time.Micros.SECOND;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
import java.util.List;
import java.util.SplittableRandom;
import org.motewatch.agent.core.NodeCore;
import org.motewatch.agent.core.NodeOutput;
import org.motewatch.agent.core.relay.WriteRequest;
import org.motewatch.profiles.Profiles;
import org.motewatch.protocol.record.Scheme;
import org.motewatch.protocol.seal.FrameCipher;
import org.motewatch.protocol.seal.Handshake;
import org.motewatch.protocol.wire.PermissionCodec;
import org.motewatch.protocol.wire.Shorthand;
import org.motewatch.protocol.wire.WireWriter;

/**
 * A relay between a parent and a child who both hold their keys and may say anything, with a
 * stranger on the same air. Sealed steps start with the header's first byte.
 */
final class FrameTarget implements Target, NodeOutput {
  private static final int STRANGER = 0;
  private static final int CHILD = 1;
  private static final int PARENT = 2;
  private static final int NOTICE = 3;
  private static final int PAUSE = 4;
  private static final int ACTIONS = 5;

  private static final int HELLO_BYTE = 0x80;
  private static final int WELCOME_BYTE = 0x48;
  private static final int NOTICE_BYTE = 0x70;
  private static final long LONGEST_RUN = 30 * MINUTE;

  private final Profiles profiles = Profiles.builtIn();

  private final Handshake handshake = new Handshake(KEY, RADIO.tagBytes());
  private final Deque<WriteRequest> writes = new ArrayDeque<>();
  private byte[] lastSent;
  private NodeCore relay;
  private long now;

  @Override
  public List<byte[]> seeds() {
    Script script =
        new Script()
            .add(
                PARENT,
                new WireWriter().u8(0x58).fixed(0, 8).fixed(0, 4).fixed(Records.START, 7).toBytes())
            .add(PAUSE, new byte[0])
            .add(PARENT, new byte[] {0x69})
            .add(CHILD, new byte[] {0x50})
            .add(NOTICE, PermissionCodec.encode(new double[] {30, 8}).get(0))
            .add(STRANGER, handshake.write(header(HELLO_BYTE, DOWN_LINK), 5, 0));
    Shorthand shorthand = new Shorthand();
    int batch = 0;
    for (byte[] record : Records.of(2)) {
      script.add(
          CHILD,
          new WireWriter().u8(0x64 | batch++ % 4).u8(0).bytes(shorthand.shorten(record)).toBytes());
      shorthand.note(record);
    }
    byte[] steps =
        script
            .add(PAUSE + 20 * ACTIONS, new byte[0])
            .add(PARENT, new byte[] {0x6A, 0, 1})
            .toBytes();
    return List.of(
        new WireWriter().bytes(steps).u8(0).toBytes(),
        new WireWriter().bytes(steps).u8(1).toBytes());
  }

  @Override
  public void parse(byte[] input) throws IOException {
    boolean standing = input.length == 0 || input[input.length - 1] % 2 == 0;
    relay =
        new NodeCore(
            Relay.config(profiles, standing ? Scheme.STANDING : Scheme.PIGEONHOLE),
            0,
            List.of(),
            new SplittableRandom(1),
            this);
    now = 0;
    writes.clear();
    lastSent = null;
    while (lastSent == null) {
      runUntil(Math.max(now, relay.wakeAt()));
    }
    long nonce = lastNonce();
    receive(handshake.write(header(WELCOME_BYTE, UP_LINK), 1, nonce));
    FrameCipher parent = handshake.session(nonce, 1).down();
    runUntil(now + 20 * MILLISECOND);
    receive(handshake.write(header(HELLO_BYTE, DOWN_LINK), 1, 0));
    FrameCipher child = handshake.session(1, lastNonce()).up();
    FrameCipher notices = FrameCipher.forNotices(KEY, 0, RADIO.tagBytes(), 0);
    Script.play(
        input,
        (action, bytes) -> {
          switch (action % ACTIONS) {
            case STRANGER -> receive(bytes);
            case CHILD -> receive(seal(child, DOWN_LINK, bytes));
            case PARENT -> receive(seal(parent, UP_LINK, bytes));
            case NOTICE -> receive(notices.seal(header(NOTICE_BYTE, 0), bytes));
            default -> {
              if (now < LONGEST_RUN) {
                runUntil(now + (long) action * action * 10 * MILLISECOND);
                relay.sample(now, new double[] {20, action});
              }
            }
          }
        });
    runUntil(now + SECOND);
  }

  @Override
  public void transmit(int link, byte[] frame) {
    if (frame.length > RADIO.maxFrameBytes()) {
      throw new AssertionError("a frame does not fit the radio");
    }
    lastSent = frame;
  }

  @Override
  public void write(WriteRequest request) {
    writes.add(request);
  }

  private void receive(byte[] frame) {
    relay.receive(frame, now);
    confirmWrites();
  }

  private void runUntil(long end) {
    while (relay.wakeAt() <= end) {
      now = Math.max(now, relay.wakeAt());
      relay.advance(now);
      confirmWrites();
    }
    now = end;
  }

  private void confirmWrites() {
    while (!writes.isEmpty()) {
      relay.written(writes.remove(), now);
    }
  }

  private long lastNonce() {
    return ByteBuffer.wrap(lastSent).getLong(2);
  }

  private static byte[] seal(FrameCipher cipher, int link, byte[] step) {
    return step.length == 0
        ? step
        : cipher.seal(header(step[0], link), Arrays.copyOfRange(step, 1, step.length));
  }

  private static byte[] header(int first, int link) {
    return new byte[] {(byte) first, (byte) link};
  }
}
