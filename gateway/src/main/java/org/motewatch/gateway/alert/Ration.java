package org.motewatch.gateway.alert;

import static org.motewatch.protocol.time.Micros.DAY;
import static org.motewatch.protocol.time.Micros.HOUR;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.function.LongSupplier;
import org.motewatch.gateway.store.DatabaseException;
import org.motewatch.gateway.store.OutletBook;
import org.tinylog.Logger;

/**
 * Makes an outlet's daily limit last. Half of it is spent freely. After that, only a new alarm goes
 * out at once, and all else waits for a digest. Near the limit, the digests are spaced so that any
 * 24 hours have room for them.
 */
public final class Ration {
  /** A service that counts messages also minds a burst of them. */
  private static final int MOST_IN_A_BURST = 5;

  /** One part in so many of the limit is for digests, and as much again is the last reserve. */
  private static final int SHARE = 10;

  private final String outlet;
  private final int limit;
  private final OutletBook book;
  private final LongSupplier clock;
  private final Deque<Long> sent;

  /** The clock is the wall's, as the outlet's own is. */
  public Ration(Outlet outlet, OutletBook book, LongSupplier clock) {
    this.outlet = outlet.name();
    this.limit = outlet.dailyLimit();
    this.book = book;
    this.clock = clock;
    this.sent = new ArrayDeque<>(book.sent(outlet.name()));
  }

  /** Whether a message may go out now. */
  boolean allows(boolean urgent) {
    int left = left();
    if (limit == 0 || 2 * left > limit) {
      return true;
    }
    int reserve = Math.max(1, limit / SHARE);
    long spacing = Math.max(HOUR, DAY / reserve) / (urgent && left > reserve ? SHARE : 1);
    return (urgent && left > 2 * reserve)
        || (left > 0 && clock.getAsLong() - sent.getLast() >= spacing);
  }

  /** Whether so many alerts that wait should be one message. */
  boolean wantsDigestOf(int alerts) {
    return limit > 0 && (alerts > MOST_IN_A_BURST || 2 * left() <= limit);
  }

  /** The outlet has taken a message. */
  void count() {
    if (limit > 0) {
      long now = clock.getAsLong();
      sent.add(now);
      try {
        book.noteSent(outlet, now, now - DAY);
      } catch (DatabaseException e) {
        Logger.debug("{}: a restart will forget that this message was sent", outlet);
      }
    }
  }

  private int left() {
    long now = clock.getAsLong();
    // A clock that was set back must not hold up the alerts until it has caught up.
    sent.removeIf(time -> time <= now - DAY || time > now);
    return limit - sent.size();
  }
}
