package org.motewatch.gateway.core.alarm;

import org.motewatch.gateway.core.snapshot.StateIo;
import org.motewatch.protocol.record.ChannelInfo;
import org.motewatch.protocol.record.Limit;
import org.motewatch.protocol.record.LimitStatus;

/** The latest that is known of one stretch of one boot's readings against a limit. */
final class Stretch {
  LimitStatus status;

  /** When that status was true. */
  Moment at;

  int decimals;

  /** Whether it stands for the removal of the limit, and not for readings. */
  boolean removal;

  /** The alarm that it is part of; 0 if none. */
  long incident;

  Stretch(LimitStatus status, Moment at, int decimals) {
    this.status = status;
    this.at = at;
    this.decimals = decimals;
  }

  static Stretch removal(Limit limit, Moment at) {
    Stretch stretch = new Stretch(LimitStatus.clear(limit), at, 0);
    stretch.removal = true;
    return stretch;
  }

  /** A boot has one stretch that began with it, one for each later alarm, and one for the rest. */
  boolean isSameAs(Stretch other) {
    return at.boot() == other.at.boot()
        && status.continues() == other.status.continues()
        && (status.continues()
            || (status.raised() == other.status.raised()
                && (!status.raised() || status.since() == other.status.since())));
  }

  boolean wasPast() {
    return status.side() != LimitStatus.Side.INSIDE;
  }

  long since() {
    return at.dating().timeAt(status.since());
  }

  long lastPast() {
    return at.dating().timeAt(status.lastPast());
  }

  double first() {
    return (double) status.first() / ChannelInfo.countsPerUnit(decimals);
  }

  double worst() {
    return (double) status.worst() / ChannelInfo.countsPerUnit(decimals);
  }

  Stretch transfer(StateIo io) {
    LimitStatus was = status;
    status =
        new LimitStatus(
            was.limit(),
            io.constant(was.side()),
            io.flag(was.continues()),
            io.flag(was.unbroken()),
            io.flag(was.raised()),
            io.flag(was.over()),
            io.i64(was.since()),
            io.i64(was.lastPast()),
            io.i64(was.first()),
            io.i64(was.worst()));
    at = at.transfer(io);
    decimals = io.i32(decimals);
    removal = io.flag(removal);
    incident = io.i64(incident);
    return this;
  }
}
