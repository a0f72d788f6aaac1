package org.motewatch.protocol.link;

import static org.motewatch.protocol.time.Micros.NEVER;

import java.util.ArrayDeque;
import java.util.Collections;
import java.util.Deque;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.random.RandomGenerator;
import org.jspecify.annotations.Nullable;
import org.motewatch.protocol.seal.FrameCipher;
import org.motewatch.protocol.seal.Refusal;
import org.motewatch.protocol.seal.RefusedException;
import org.motewatch.protocol.seal.Secret;
import org.motewatch.protocol.wire.WireFormatException;
import org.motewatch.protocol.wire.WireReader;

/**
 * One transmitter with all its links. The owner feeds it frames, calls {@link #send} after each
 * input, and again at {@link #wakeAt}. Not thread-safe, and the host must not call back into {@code
 * receive} or {@code send}.
 */
public final class Station {
  public static final int BROADCAST = -1;

  /** Notices are not acknowledged, and a newer one replaces an older. */
  private static final int MAX_WAITING_NOTICES = 32;

  /** Routine traffic leaves the rest of the air time for alarms and for answers to children. */
  private static final double ROUTINE_SHARE = 0.8;

  /**
   * A relay that spent more on answers could never reach its own parent, for whom they all wait.
   */
  private static final double RELAYS_SHARE_FOR_ANSWERS = 0.6;

  /** Anyone can provoke a reset, so all resets together get only this much of the air time. */
  private static final double SHARE_FOR_RESETS = 0.2;

  private final int node;

  /** With a tag as long as the key, a limit for each link would only let a stranger shut it. */
  private final boolean tagCanBeGuessed;

  private final int tagBytes;
  private final LinkHost host;
  private final AirBudget air;
  private final AirBudget answers;
  private final AirBudget resets;
  private final @Nullable ChildEnd up;
  private final RateLimit upFailures = RateLimit.ofBadTags();
  private final Map<Integer, ParentEnd> children = new HashMap<>();
  private final Deque<ParentEnd> awaitingAnswer = new ArrayDeque<>();
  private final Deque<byte[]> notices = new ArrayDeque<>();
  private final long noticeSalt;
  private final FrameCipher noticeCipher;
  private final Map<Refusal, Long> refusals = new EnumMap<>(Refusal.class);

  /** Outside a simulation, {@code random} must be cryptographically strong. */
  public Station(Links links, Medium medium, RandomGenerator random, LinkHost host) {
    if (medium.tagBytes() < Medium.MIN_TAG_BYTES
        || medium.tagBytes() > Medium.MAX_TAG_BYTES
        || medium.maxFrameBytes() - medium.tagBytes() < Medium.MIN_UNTAGGED_BYTES) {
      throw new IllegalArgumentException("the medium's frames or tags have an impossible size");
    }
    this.node = links.node();
    this.tagCanBeGuessed = medium.tagBytes() < Secret.BYTES;
    this.tagBytes = medium.tagBytes();
    this.host = host;
    this.air = new AirBudget(medium);
    this.answers = new AirBudget(medium);
    this.resets = new AirBudget(medium);
    this.up =
        links.parents().isEmpty() ? null : new ChildEnd(links.parents(), medium, random, host);
    for (ChildLink link : links.children()) {
      children.put(link.link(), new ParentEnd(link, medium.tagBytes(), random, host));
    }
    this.noticeSalt = random.nextLong();
    this.noticeCipher = FrameCipher.forNotices(links.noticeKey(), noticeSalt, medium.tagBytes(), 0);
  }

  /** Queues a parcel that is on disk. A routine one is held until {@code due}. */
  public void enqueue(Parcel parcel, long due, long now) {
    Objects.requireNonNull(up, "the gateway has no parent").enqueue(parcel, due, now);
  }

  /** Queues one unacknowledged frame for all children. */
  public void broadcast(byte[] notice) {
    if (!children.isEmpty()) {
      if (notices.size() == MAX_WAITING_NOTICES) {
        notices.remove();
      }
      notices.add(notice);
    }
  }

  /** The batch is on disk, and may be acknowledged. */
  public void stored(IncomingBatch batch) {
    ParentEnd end = Objects.requireNonNull(children.get(batch.link().link()));
    boolean waiting = end.owesAnswer();
    end.stored(batch);
    queueAnswer(end, waiting);
  }

  /** At its next frame each child will be reset, shake hands again, and ask for the time. */
  public void endChildrensSessions() {
    children.values().forEach(ParentEnd::endSession);
  }

  /** What a frame's clear header says, for a person. */
  public static String describe(byte[] frame) {
    try {
      Header header = Header.read(new WireReader(frame));
      return header.type().name().toLowerCase(Locale.ROOT)
          + (header.type() == FrameType.NOTICE ? " of node " : " on link ")
          + header.link()
          + ", "
          + frame.length
          + " bytes";
    } catch (WireFormatException e) {
      return "no Motewatch frame: " + HexFormat.ofDelimiter(" ").withUpperCase().formatHex(frame);
    }
  }

  /** Whether a frame is a hello. Anyone can replay one, and its sender may not know the way yet. */
  public static boolean isGreeting(byte[] frame) {
    return Header.of(frame).filter(header -> header.type() == FrameType.HELLO).isPresent();
  }

  /** Whether a frame is a reset, which answers a sender that has proved nothing. */
  public static boolean isReset(byte[] frame) {
    return Header.of(frame).filter(header -> header.type() == FrameType.RESET).isPresent();
  }

  /** The link that a frame claims to be on, if it is of a kind that a reset may answer. */
  public static Optional<Integer> linkToReset(byte[] frame) {
    return Header.of(frame).filter(Header::awaitsAnswer).map(Header::link);
  }

  /** Whether a parent has left many hellos unanswered, and none has welcomed this node since. */
  public boolean isUnwelcomed() {
    return up != null && up.isUnwelcomed();
  }

  /**
   * Takes any bytes. What is refused is counted, and at most answered with a reset.
   *
   * @return the link on which the frame proved authentic; none for a notice
   */
  public OptionalInt receive(byte[] frame, long now) {
    RateLimit failures = null;
    try {
      WireReader in = new WireReader(frame);
      Header header = Header.read(in);
      ParentEnd end = header.type().isFromChild() ? children.get(header.link()) : null;
      if (end == null && !isFromParent(header)) {
        throw new RefusedException(Refusal.UNKNOWN_LINK);
      }
      failures = end == null ? upFailures : end.failures;
      if (failures.isExceeded(now)) {
        throw new RefusedException(Refusal.RATE_LIMITED);
      }
      if (end != null) {
        receiveFromChild(end, header, frame, in.position(), now);
      } else if (up != null) {
        up.receive(header, frame, in.position(), now);
      }
      return header.type() == FrameType.NOTICE
          ? OptionalInt.empty()
          : OptionalInt.of(header.link());
    } catch (WireFormatException e) {
      count(Refusal.MALFORMED);
    } catch (RefusedException e) {
      count(e.refusal());
      if (failures != null && e.refusal() == Refusal.BAD_TAG && tagCanBeGuessed) {
        failures.count(now);
      }
    }
    return OptionalInt.empty();
  }

  /** Transmits what is due: answers first, then its own batches, then notices. */
  public void send(long now) {
    while (wakeAt() <= now) {
      if (answerAt() <= now) {
        ParentEnd end = awaitingAnswer.remove();
        byte[] answer =
            end.answer(
                () -> new Sync(noticeSalt, noticeCipher.nextCounter(), host.gatewayTime(now)));
        if (answer != null) {
          answers.spend(now, answer.length);
          transmit(end.link(), answer, now);
        }
      } else if (up != null && upwardAt() <= now) {
        byte[] frame = up.nextFrame(now);
        transmit(up.parent().link(), frame, now);
      } else {
        transmit(
            BROADCAST,
            noticeCipher.seal(Header.plain(FrameType.NOTICE, node), notices.remove()),
            now);
      }
    }
  }

  public long wakeAt() {
    long noticeAt = notices.isEmpty() ? NEVER : air.earliest(Long.MIN_VALUE, ROUTINE_SHARE);
    return Math.min(Math.min(answerAt(), upwardAt()), noticeAt);
  }

  public void count(Refusal refusal) {
    refusals.merge(refusal, 1L, Long::sum);
  }

  public Map<Refusal, Long> refusals() {
    return Collections.unmodifiableMap(refusals);
  }

  private void receiveFromChild(
      ParentEnd end, Header header, byte[] frame, int headerBytes, long now)
      throws RefusedException, WireFormatException {
    boolean waiting = end.owesAnswer();
    try {
      end.receive(header, frame, headerBytes, now);
    } catch (RefusedException e) {
      if (header.awaitsAnswer()
          && resets.allows(now, SHARE_FOR_RESETS)
          && air.allows(now, ROUTINE_SHARE)
          && end.reset(frame, now)) {
        resets.spend(now, headerBytes + tagBytes);
      }
      throw e;
    } finally {
      queueAnswer(end, waiting);
    }
  }

  private long answerAt() {
    if (awaitingAnswer.isEmpty()) {
      return NEVER;
    }
    return air.earliest(
        up == null ? Long.MIN_VALUE : answers.earliest(Long.MIN_VALUE, RELAYS_SHARE_FOR_ANSWERS),
        1);
  }

  private long upwardAt() {
    return up == null ? NEVER : air.earliest(up.readyAt(), up.hasUrgent() ? 1 : ROUTINE_SHARE);
  }

  private boolean isFromParent(Header header) {
    if (up == null || header.type().isFromChild()) {
      return false;
    }
    return header.link()
        == (header.type() == FrameType.NOTICE ? up.parent().parent() : up.parent().link());
  }

  private void queueAnswer(ParentEnd end, boolean alreadyWaiting) {
    if (!alreadyWaiting && end.owesAnswer()) {
      awaitingAnswer.add(end);
    }
  }

  private void transmit(int link, byte[] frame, long now) {
    air.spend(now, frame.length);
    host.transmit(link, frame);
  }
}
