package org.motewatch.testbed.ordeal;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.motewatch.protocol.link.Station;
import org.motewatch.protocol.record.NodeRecord;
import org.motewatch.protocol.seal.Handshake;
import org.motewatch.protocol.seal.Refusal;
import org.motewatch.protocol.seal.RefusedException;
import org.motewatch.protocol.wire.WireFormatException;
import org.motewatch.protocol.wire.WireReader;

/**
 * Listens with every link's key. Each frame must open under a session that it saw agreed, with a
 * counter that this session has not used, however often the same session was agreed.
 */
final class SealCheck {
  private static final int HELLO = 0;
  private static final int WELCOME = 1;
  private static final int RESET = 7;

  /** What was heard between one child and one parent. */
  private final class Pair {
    final Handshake handshake;
    final Deque<Long> hellos = new ArrayDeque<>();
    final Set<List<Long>> agreed = new HashSet<>();

    /** The most recently used first. */
    final Deque<Handshake.Session> sessions = new ArrayDeque<>();

    Pair(int child, int parent) {
      this.handshake =
          new Handshake(ordeal.site.keys().linkKey(child, parent), ordeal.site.radio().tagBytes());
    }

    void hear(boolean upward, byte[] frame, int headerBytes) throws RefusedException {
      switch (frame[0] >> 3 & 7) {
        case HELLO -> {
          long nonce = handshake.read(frame, headerBytes, 0);
          hellos.push(nonce);
        }
        case WELCOME ->
            firstThatFits(
                hellos,
                hello -> {
                  long nonce = handshake.read(frame, headerBytes, hello);
                  if (agreed.add(List.of(hello, nonce))) {
                    sessions.push(handshake.session(hello, nonce));
                  }
                });
        case RESET -> {
          // It hides nothing, and the air checks that none is taken twice or damaged.
          if (upward || frame.length != headerBytes + ordeal.site.radio().tagBytes()) {
            throw new RefusedException(Refusal.MALFORMED);
          }
        }
        default ->
            firstThatFits(
                sessions,
                session -> (upward ? session.up() : session.down()).open(frame, headerBytes));
      }
    }
  }

  private interface Attempt<T> {
    void with(T candidate) throws RefusedException;
  }

  private final Ordeal ordeal;
  private final Map<List<Integer>, Pair> pairs = new HashMap<>();

  SealCheck(Ordeal ordeal) {
    this.ordeal = ordeal;
  }

  /** A hello is heard again when it arrives, since that is the one that will be answered. */
  void hear(int child, int parent, boolean upward, byte[] frame) {
    try {
      WireReader header = new WireReader(frame);
      header.u8();
      header.uint();
      pairs
          .computeIfAbsent(List.of(child, parent), any -> new Pair(child, parent))
          .hear(upward, frame, header.position());
    } catch (RefusedException | WireFormatException e) {
      ordeal.broken(Promise.SEALED, "not freshly sealed: %s", Station.describe(frame));
    }
  }

  /** The gateway holds nothing but what each node made itself. */
  void checkOrigins() {
    Set<NodeRecord> forged = new HashSet<>(ordeal.custody.stored().keySet());
    ordeal.lives.forEach(life -> life.made.forEach(made -> forged.remove(made.record())));
    forged.forEach(record -> ordeal.broken(Promise.SEALED, "its node never made %s", record));
  }

  private static <T> void firstThatFits(Deque<T> candidates, Attempt<T> attempt)
      throws RefusedException {
    for (T candidate : candidates) {
      if (fits(candidate, attempt)) {
        candidates.remove(candidate);
        candidates.push(candidate);
        return;
      }
    }
    throw new RefusedException(Refusal.BAD_TAG);
  }

  private static <T> boolean fits(T candidate, Attempt<T> attempt) {
    try {
      attempt.with(candidate);
      return true;
    } catch (RefusedException e) {
      return false;
    }
  }
}
