package org.motewatch.protocol.link;

import static org.motewatch.protocol.time.Micros.NEVER;

import java.util.List;
import java.util.random.RandomGenerator;
import org.jspecify.annotations.Nullable;
import org.motewatch.protocol.seal.FrameCipher;
import org.motewatch.protocol.seal.Handshake;
import org.motewatch.protocol.seal.Handshake.Session;
import org.motewatch.protocol.seal.Refusal;
import org.motewatch.protocol.seal.RefusedException;
import org.motewatch.protocol.wire.Shorthand;
import org.motewatch.protocol.wire.WireFormatException;
import org.motewatch.protocol.wire.WireReader;

/** A node's end of the links to its parents: one exchange at a time, until it is answered. */
final class ChildEnd {

  private final List<ParentLink> parents;
  private final Medium medium;
  private final RandomGenerator random;
  private final LinkHost host;
  private final Backoff backoff;

  private final SendQueue queue = new SendQueue();
  private final SyncSchedule syncs;

  private int parentIndex;
  private long nonce;
  private @Nullable Session session;
  private @Nullable FrameCipher notices;
  private @Nullable OutgoingBatch batch;
  private Shorthand shorthand = new Shorthand();
  private int batchNumber;
  private boolean asking;

  /** Those that were given up for a new handshake, since one last got through. */
  private int droppedBatches;

  /** When the exchange in progress counts as missed; NEVER while none awaits an answer. */
  private long retryAt = NEVER;

  ChildEnd(List<ParentLink> parents, Medium medium, RandomGenerator random, LinkHost host) {
    this.parents = parents;
    this.medium = medium;
    this.random = random;
    this.host = host;
    this.backoff = new Backoff(medium, random);
    this.nonce = random.nextLong();
    this.syncs = new SyncSchedule(random.nextLong(backoff.timeout()), backoff.timeout());
  }

  ParentLink parent() {
    return parents.get(parentIndex);
  }

  void enqueue(Parcel parcel, long due, long now) {
    if (parcel.urgent() && !queue.hasUrgent()) {
      // An alarm does not wait out a back-off.
      backoff.reset();
      retryAt = retryAt == NEVER ? NEVER : Math.min(retryAt, now + backoff.timeout());
    }
    queue.add(parcel, due);
  }

  boolean hasUrgent() {
    return queue.hasUrgent();
  }

  long readyAt() {
    if (retryAt != NEVER) {
      return retryAt;
    }
    return batch != null ? Long.MIN_VALUE : Math.min(syncs.dueAt(), queue.dueAt());
  }

  byte[] nextFrame(long now) {
    if (retryAt != NEVER) {
      miss();
    } else if (parentIndex != 0 && batch == null && !hasUrgent() && syncs.mayReturn(now)) {
      moveTo(0);
    }
    retryAt = now + backoff.next(medium.dutyCycle() < 1 && !hasUrgent());
    Session current = session;
    if (current == null) {
      return handshake().write(Header.plain(FrameType.HELLO, parent().link()), nonce, 0);
    }
    asking = batch == null && !hasUrgent() && now >= syncs.dueAt();
    if (asking) {
      return current.up().seal(Header.plain(FrameType.ASK, parent().link()), new byte[0]);
    }
    OutgoingBatch sending = batchToSend();
    byte[] fragment = sending.nextFragment();
    boolean poll = !sending.hasMoreToSend();
    if (!poll) {
      retryAt = NEVER;
    }
    return current
        .up()
        .seal(
            new Header(FrameType.DATA, poll, sending.number(), parent().link()).toBytes(),
            fragment);
  }

  void receive(Header header, byte[] frame, int headerBytes, long now)
      throws RefusedException, WireFormatException {
    if (header.type() == FrameType.WELCOME) {
      long parentNonce = handshake().read(frame, headerBytes, nonce);
      if (session != null) {
        throw new RefusedException(Refusal.REPLAYED);
      }
      session = handshake().session(nonce, parentNonce);
      syncs.restart(now);
      answered();
      host.welcomed();
      return;
    }
    FrameCipher cipher = header.type() == FrameType.NOTICE ? notices : downCipher();
    if (cipher == null) {
      throw new RefusedException(Refusal.NO_SESSION);
    }
    byte[] body = cipher.open(frame, headerBytes);
    switch (header.type()) {
      case NOTICE -> host.noticeArrived(body);
      case SYNC -> onSync(Sync.read(body), medium.airtime(frame.length), now);
      default -> onAck(header.batch(), new WireReader(body));
    }
  }

  private @Nullable FrameCipher downCipher() {
    return session == null ? null : session.down();
  }

  private void onSync(Sync sync, long airtime, long now) {
    if (!asking) {
      return;
    }
    asking = false;
    notices =
        FrameCipher.forNotices(
            parent().noticeKey(), sync.noticeSalt(), medium.tagBytes(), sync.noticeCounter());
    syncs.answered(now, sync.time().isPresent());
    if (queue.dueAt() == NEVER) {
      backoff.reset();
    }
    answered();
    sync.time().ifPresent(sent -> host.timeLearned(now, sent + airtime));
  }

  private void onAck(int number, WireReader body) throws WireFormatException {
    OutgoingBatch sent = batch;
    if (sent == null || sent.number() != number) {
      return;
    }
    if (body.hasMore()) {
      // A full parent still asks for missing fragments, and then takes the batch no more than
      // before.
      if (droppedBatches <= 1) {
        backoff.reset();
      }
      sent.parentLacks((int) body.fixed(2));
    } else {
      backoff.reset();
      droppedBatches = 0;
      batch = null;
      queue.remove(sent.parcels());
      host.delivered(sent.parcels());
    }
    answered();
  }

  /**
   * An alarm displaces a routine batch but never another alarm. So at most two batch numbers are
   * unanswered, and the parent cannot take a new batch for one that it has.
   */
  private OutgoingBatch batchToSend() {
    if (batch == null || (hasUrgent() && !batch.isUrgent())) {
      // The parent may or may not have read a batch that is displaced.
      shorthand = batch == null ? shorthand : new Shorthand();
      batchNumber = (batchNumber + 1) % Header.BATCH_NUMBERS;
      int overhead =
          Header.plain(FrameType.DATA, parent().link()).length
              + FrameCipher.overhead(medium.tagBytes())
              + 1;
      batch = new OutgoingBatch(batchNumber, queue, shorthand, medium.maxFrameBytes() - overhead);
    }
    return batch;
  }

  private void answered() {
    backoff.answered();
    retryAt = NEVER;
  }

  private void miss() {
    if (backoff.miss()) {
      moveTo(session == null ? (parentIndex + 1) % parents.size() : parentIndex);
    }
  }

  private void moveTo(int index) {
    droppedBatches += batch == null ? 0 : 1;
    parentIndex = index;
    nonce = random.nextLong();
    session = null;
    batch = null;
    shorthand = new Shorthand();
    asking = false;
  }

  private Handshake handshake() {
    return new Handshake(parent().key(), medium.tagBytes());
  }
}
