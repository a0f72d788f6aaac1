package org.motewatch.protocol.link;

import java.util.function.Supplier;
import java.util.random.RandomGenerator;
import org.jspecify.annotations.Nullable;
import org.motewatch.protocol.link.IncomingBatch.Stage;
import org.motewatch.protocol.seal.Handshake;
import org.motewatch.protocol.seal.Handshake.Session;
import org.motewatch.protocol.seal.Refusal;
import org.motewatch.protocol.seal.RefusedException;
import org.motewatch.protocol.wire.Shorthand;
import org.motewatch.protocol.wire.WireFormatException;
import org.motewatch.protocol.wire.WireReader;
import org.motewatch.protocol.wire.WireWriter;

/** A parent's end of the link to one child. It only ever answers. */
final class ParentEnd {
  final RateLimit failures = RateLimit.ofBadTags();

  private final RateLimit resets = RateLimit.ofResets();
  private final ChildLink link;
  private final Handshake handshake;
  private final RandomGenerator random;
  private final LinkHost host;

  private @Nullable Session session;

  /** Replaces the session once the child uses it, so a replayed greeting breaks nothing. */
  private @Nullable Session offered;

  private byte[] welcome = new byte[0];
  private byte[] reset = new byte[0];
  private final Shorthand shorthand = new Shorthand();
  private @Nullable IncomingBatch batch;
  private @Nullable FrameType owed;

  ParentEnd(ChildLink link, int tagBytes, RandomGenerator random, LinkHost host) {
    this.link = link;
    this.handshake = new Handshake(link.key(), tagBytes);
    this.random = random;
    this.host = host;
  }

  int link() {
    return link.link();
  }

  boolean owesAnswer() {
    return owed != null;
  }

  void receive(Header header, byte[] frame, int headerBytes, long now)
      throws RefusedException, WireFormatException {
    if (header.type() == FrameType.HELLO) {
      onHello(handshake.read(frame, headerBytes, 0));
      return;
    }
    WireReader body = new WireReader(open(frame, headerBytes));
    if (header.type() == FrameType.ASK) {
      owed = FrameType.SYNC;
    } else {
      onData(header, body, now);
    }
  }

  /** Without a session, tells the child that it could not read this frame. Returns if it will. */
  boolean reset(byte[] unread, long now) {
    if (session != null || owed == FrameType.WELCOME || resets.isExceeded(now)) {
      return false;
    }
    resets.count(now);
    reset = handshake.reset(Header.plain(FrameType.RESET, link()), unread);
    owed = FrameType.RESET;
    return true;
  }

  void endSession() {
    session = null;
  }

  void stored(IncomingBatch stored) {
    stored.stored();
    // A child that has sent a batch since its ask no longer waits for the time.
    if (stored.equals(batch) && (owed == null || owed == FrameType.SYNC)) {
      owed = FrameType.ACK;
    }
  }

  /** Sealed only now, so that the time in it is the time of sending. */
  byte @Nullable [] answer(Supplier<Sync> sync) {
    FrameType type = owed;
    owed = null;
    if (type == FrameType.WELCOME) {
      return welcome;
    } else if (type == FrameType.RESET) {
      return reset;
    } else if (session != null && type == FrameType.SYNC) {
      return session.down().seal(Header.plain(type, link()), sync.get().toBytes());
    } else if (session != null
        && batch != null
        && (batch.stage == Stage.STORED || batch.missing() != 0)) {
      byte[] lacking =
          batch.missing() == 0 ? new byte[0] : new WireWriter().fixed(batch.missing(), 2).toBytes();
      return session
          .down()
          .seal(new Header(FrameType.ACK, false, batch.number(), link()).toBytes(), lacking);
    }
    return null;
  }

  private void onHello(long childNonce) throws RefusedException {
    if (session != null && session.childNonce() == childNonce) {
      throw new RefusedException(Refusal.REPLAYED);
    }
    if (offered == null || offered.childNonce() != childNonce) {
      long nonce = random.nextLong();
      offered = handshake.session(childNonce, nonce);
      welcome = handshake.write(Header.plain(FrameType.WELCOME, link()), nonce, childNonce);
    }
    owed = FrameType.WELCOME;
  }

  private byte[] open(byte[] frame, int headerBytes) throws RefusedException {
    if (offered != null) {
      try {
        byte[] body = offered.up().open(frame, headerBytes);
        session = offered;
        offered = null;
        owed = owed == FrameType.RESET ? null : owed;
        batch = null;
        return body;
      } catch (RefusedException e) {
        if (session == null) {
          throw e;
        }
      }
    }
    if (session == null) {
      throw new RefusedException(Refusal.NO_SESSION);
    }
    return session.up().open(frame, headerBytes);
  }

  private void onData(Header header, WireReader body, long now) throws WireFormatException {
    int position = body.u8();
    if (batch == null || batch.number() != header.batch()) {
      batch = new IncomingBatch(link, header.batch(), (position & 0x0F) + 1);
    }
    IncomingBatch current = batch;
    current.add(position >> 4, body.rest(), shorthand);
    if (current.missing() == 0 && current.stage == Stage.COLLECTING) {
      if (host.accept(current, now)) {
        current.stage = Stage.WRITING;
      }
    } else if (header.poll()) {
      owed = FrameType.ACK;
    }
  }
}
