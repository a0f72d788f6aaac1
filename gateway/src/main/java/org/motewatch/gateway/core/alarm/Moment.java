package org.motewatch.gateway.core.alarm;

import org.motewatch.gateway.core.snapshot.StateIo;
import org.motewatch.protocol.time.Dating;

/** A tick of one boot, with what is known of its time. */
record Moment(long boot, long tick, Dating dating, Certainty certainty) {
  /** No node's boot has this number. Its ticks are the gateway's times. */
  private static final long GATEWAY = Long.MIN_VALUE;

  static final Moment NONE = ofGateway(Long.MIN_VALUE);

  /** How far the time can be relied on. */
  enum Certainty {
    DATED,
    /** The gateway lacks the boot's clock mark, but the status itself has told the time. */
    TO_A_SECOND,
    /** The node does not know the time, so its boot may have ended long before it was heard of. */
    AT_THE_LATEST
  }

  static Moment ofGateway(long time) {
    return new Moment(GATEWAY, time, new Dating(0, 0, 0), Certainty.DATED);
  }

  long time() {
    return dating.timeAt(tick);
  }

  boolean isOfGateway() {
    return boot == GATEWAY;
  }

  /** Whether it may be much older than its time says. */
  boolean mayBeOld() {
    return certainty == Certainty.AT_THE_LATEST;
  }

  /** Within a boot the ticks decide, since its dating may change. */
  boolean isBefore(Moment other) {
    return boot == other.boot ? tick < other.tick : time() < other.time();
  }

  Moment atTick(long otherTick) {
    return new Moment(boot, otherTick, dating, certainty);
  }

  Moment datedBy(Dating other) {
    return new Moment(boot, tick, other, certainty);
  }

  Moment transfer(StateIo io) {
    return new Moment(io.i64(boot), io.i64(tick), io.dating(dating), io.constant(certainty));
  }
}
