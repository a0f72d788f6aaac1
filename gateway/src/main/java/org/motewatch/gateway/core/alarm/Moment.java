package org.motewatch.gateway.core.alarm;

import static org.motewatch.protocol.time.Micros.MINUTE;

import org.motewatch.gateway.core.snapshot.StateIo;
import org.motewatch.protocol.time.Dating;

/**
 * A tick of one boot, with what is known of its time.
 *
 * @param heard when the record that speaks of it arrived
 */
record Moment(long boot, long tick, Dating dating, Certainty certainty, long heard) {
  /** No drift puts a node this far ahead, so the gateway's clock must have fallen behind. */
  private static final long TOO_FAR_AHEAD = MINUTE;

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
    return new Moment(GATEWAY, time, new Dating(time, time, 0), Certainty.DATED, time);
  }

  /**
   * A time that has not come yet would put a boot after those that follow it, so it is not
   * believed.
   */
  static Moment of(int boot, long tick, Dating dating, long now) {
    return dating.timeAt(tick) > now + TOO_FAR_AHEAD
        ? new Moment(boot, tick, new Dating(tick, now, 0), Certainty.AT_THE_LATEST, now)
        : new Moment(boot, tick, dating, Certainty.DATED, now);
  }

  /**
   * Its place among the moments of other boots. A boot still ran at the clock mark that dates it.
   */
  long order() {
    return Math.min(Math.max(time(), dating.time()), heard);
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
    return boot == other.boot ? tick < other.tick : order() < other.order();
  }

  Moment atTick(long otherTick) {
    return new Moment(boot, otherTick, dating, certainty, heard);
  }

  Moment datedBy(Dating other) {
    return new Moment(boot, tick, other, certainty, heard);
  }

  Moment transfer(StateIo io) {
    return new Moment(
        io.i64(boot), io.i64(tick), io.dating(dating), io.constant(certainty), io.i64(heard));
  }
}
