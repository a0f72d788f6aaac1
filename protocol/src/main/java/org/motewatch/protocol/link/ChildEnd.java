package org.motewatch.protocol.link;

import static org.motewatch.protocol.time.Micros.NEVER;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Objects;
import java.util.OptionalInt;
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
  /** A reset may come after a retry has left, so it may answer any of this many frames. */
  private static final int MOST_UNANSWERED = 4;

  /** After many more frames that it has missed, a parent could not tell their counter. */
  private static final int TRIES_IN_FORMER_SESSION = 64;

  private record FormerSession(
      int parentIndex, Session session, @Nullable OutgoingBatch batch, Shorthand shorthand) {}

  private final List<ParentLink> parents;
  private final Medium medium;
  private final RandomGenerator random;
  private final LinkHost host;
  private final Backoff backoff;

  private final SendQueue queue = new SendQueue();
  private final SyncSchedule syncs;

  /** The last frames of this session that await an answer, the oldest first. */
  private final Deque<byte[]> unanswered = new ArrayDeque<>();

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

  private long sentAt;
  private boolean alarmSinceAnswer;
  private boolean alarmSinceBatch;
  private boolean unwelcomed;

  /** For a new alarm, how many parents still get one hello each before the usual patience holds. */
  private int quickHellos;

  /** Given up for silence. Its parent may only be out of air time, and still read an alarm. */
  private @Nullable FormerSession former;

  private int formerTries;

  /** While an alarm is being tried in the former session: the parent that the hellos are for. */
  private OptionalInt greeted = OptionalInt.empty();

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
    if (parcel.urgent()) {
      hurry(now);
    }
    queue.add(parcel, due);
  }

  boolean isUnwelcomed() {
    return unwelcomed;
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
    sentAt = now;
    retryAt =
        now
            + (quickHellos > 0
                ? backoff.shortest()
                : backoff.next(medium.dutyCycle() < 1 && !hasUrgent()));
    Session current = session;
    if (current == null) {
      return handshake().write(Header.plain(FrameType.HELLO, parent().link()), nonce, 0);
    }
    asking = batch == null && !hasUrgent() && now >= syncs.dueAt();
    if (asking) {
      return awaited(current.up().seal(Header.plain(FrameType.ASK, parent().link()), new byte[0]));
    }
    OutgoingBatch sending = batchToSend();
    byte[] fragment = sending.nextFragment();
    boolean poll = !sending.hasMoreToSend();
    byte[] frame =
        current
            .up()
            .seal(
                new Header(FrameType.DATA, poll, sending.number(), parent().link()).toBytes(),
                fragment);
    if (poll) {
      return awaited(frame);
    }
    retryAt = NEVER;
    return frame;
  }

  void receive(Header header, byte[] frame, int headerBytes, long now)
      throws RefusedException, WireFormatException {
    if (header.type() == FrameType.WELCOME) {
      long parentNonce = handshake().read(frame, headerBytes, nonce);
      if (session != null && greeted.isEmpty()) {
        throw new RefusedException(Refusal.REPLAYED);
      }
      endSession();
      former = null;
      session = handshake().session(nonce, parentNonce);
      syncs.restart(now);
      answered();
      host.welcomed();
      return;
    } else if (header.type() == FrameType.RESET) {
      onReset(frame, headerBytes);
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

  /**
   * Each alarm gets a try as soon as the last frame's answer is overdue. Only the first also makes
   * the next waits short, or many alarms would use up the air time on a parent that is down.
   */
  private void hurry(long now) {
    if (!queue.hasUrgent()) {
      backoff.reset();
    }
    if (retryAt != NEVER) {
      retryAt = Math.min(retryAt, Math.max(now, sentAt + backoff.timeout()));
    }
    quickHellos = unwelcomed && parents.size() > 1 ? parents.size() : 0;
    alarmSinceAnswer = true;
    alarmSinceBatch = true;
  }

  private byte[] awaited(byte[] frame) {
    if (unanswered.size() == MOST_UNANSWERED) {
      unanswered.remove();
    }
    unanswered.add(frame.clone());
    return frame;
  }

  private void onReset(byte[] frame, int headerBytes) throws RefusedException {
    if (unanswered.isEmpty()) {
      throw new RefusedException(Refusal.NO_SESSION);
    } else if (unanswered.stream()
        .noneMatch(sent -> handshake().isReset(frame, headerBytes, sent))) {
      throw new RefusedException(Refusal.BAD_TAG);
    }
    moveTo(parentIndex);
    answered();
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
      int room = medium.maxFrameBytes() - overhead;
      batch = new OutgoingBatch(batchNumber, queue.peek(), shorthand, room);
      if (droppedBatches > 1 && batch.parcels().size() < queue.urgentCount()) {
        // A gateway with a full disk still tells of the alarms that it reads, and it has read
        // those.
        shorthand = new Shorthand();
        batch = new OutgoingBatch(batchNumber, queue.urgentNewestFirst(), shorthand, room);
      }
      alarmSinceBatch = false;
    }
    return batch;
  }

  private void answered() {
    backoff.answered();
    if (alarmSinceAnswer) {
      backoff.reset();
    }
    alarmSinceAnswer = false;
    greeted = OptionalInt.empty();
    unwelcomed = false;
    quickHellos = 0;
    unanswered.clear();
    retryAt = NEVER;
  }

  /** While an alarm waits, the hellos take turns with tries in the former session. */
  private void miss() {
    boolean triedFormer = greeted.isPresent();
    if (triedFormer) {
      setSessionAside();
      parentIndex = greeted.getAsInt();
      greeted = OptionalInt.empty();
    }
    boolean givesUp = !triedFormer && backoff.miss();
    if (session != null) {
      if (givesUp) {
        formerTries = 0;
        droppedBatches += batch == null ? 0 : 1;
        setSessionAside();
      }
      if (givesUp || isAlarmHeldUp()) {
        moveTo(parentIndex);
      }
      return;
    }
    boolean resumes =
        !triedFormer
            && hasUrgent()
            && (quickHellos == 0 || quickHellos == parents.size())
            && former != null
            && formerTries < TRIES_IN_FORMER_SESSION;
    if (givesUp || (quickHellos > 0 && !resumes)) {
      unwelcomed = true;
      quickHellos = Math.max(0, quickHellos - 1);
      moveTo((parentIndex + 1) % parents.size());
    }
    if (resumes) {
      resume(Objects.requireNonNull(former));
    }
  }

  private void setSessionAside() {
    former = new FormerSession(parentIndex, Objects.requireNonNull(session), batch, shorthand);
    endSession();
  }

  private void resume(FormerSession resumed) {
    formerTries++;
    greeted = OptionalInt.of(parentIndex);
    parentIndex = resumed.parentIndex();
    session = resumed.session();
    batch = resumed.batch();
    shorthand = resumed.shorthand();
    former = null;
  }

  /**
   * Behind a batch of alarms that the parent does not take, and that only a handshake displaces.
   */
  private boolean isAlarmHeldUp() {
    return alarmSinceBatch && droppedBatches > 0 && batch != null && batch.isUrgent();
  }

  private void moveTo(int index) {
    parentIndex = index;
    nonce = random.nextLong();
    droppedBatches += batch == null ? 0 : 1;
    endSession();
  }

  private void endSession() {
    session = null;
    batch = null;
    shorthand = new Shorthand();
    asking = false;
    unanswered.clear();
  }

  private Handshake handshake() {
    return new Handshake(parent().key(), medium.tagBytes());
  }
}
