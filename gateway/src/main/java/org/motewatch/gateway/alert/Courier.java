package org.motewatch.gateway.alert;

import static org.motewatch.protocol.time.Micros.HOUR;
import static org.motewatch.protocol.time.Micros.MINUTE;
import static org.motewatch.protocol.time.Micros.NEVER;
import static org.motewatch.protocol.time.Micros.SECOND;

import java.io.IOException;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.motewatch.gateway.store.AlertQueue;
import org.motewatch.gateway.store.AlertQueue.Delivery;
import org.motewatch.gateway.store.DatabaseException;
import org.motewatch.profiles.port.Backoff;
import org.motewatch.profiles.port.Daemons;
import org.motewatch.profiles.port.Trouble;

/** Sends one outlet's alerts in order, and forgets each only once it has been taken. */
public final class Courier {
  private static final long REFUSED_AGAIN_AFTER = 10 * MINUTE;

  /** The pauses after "too many messages" double between these, unless the outlet names one. */
  private static final long SHORTEST_PAUSE = 5 * SECOND;

  private static final long LONGEST_PAUSE = 5 * MINUTE;

  /** An outlet that asks for more is asked again all the same, since an alarm may be waiting. */
  private static final long LONGEST_ASKED_PAUSE = HOUR;

  private static final int MOST_IN_A_DIGEST = 5_000;

  private final Outlet outlet;
  private final String siteId;
  private final AlertQueue queue;
  private final Ration ration;
  private final Trouble trouble;

  /** Alerts up to this one have been refused for what they say, and must not hold up the others. */
  private long refusedUpTo;

  private long retryRefusedAt = NEVER;

  public Courier(Outlet outlet, String siteId, AlertQueue queue, Ration ration, Trouble trouble) {
    this.outlet = outlet;
    this.siteId = siteId;
    this.queue = queue;
    this.ration = ration;
    this.trouble = trouble;
  }

  /** Until it is interrupted. */
  public void run(Doorbell bell) throws InterruptedException {
    Backoff backoff = new Backoff();
    long pause = SHORTEST_PAUSE;
    try (Sender sender = outlet.sender()) {
      sender.prepare();
      while (true) {
        try {
          if (!sendNext(sender)) {
            bell.await();
          }
          backoff.reset();
          pause = SHORTEST_PAUSE;
        } catch (Sender.TooManyException e) {
          trouble.report(String.valueOf(e.getMessage()));
          TimeUnit.MICROSECONDS.sleep(e.pause > 0 ? Math.min(e.pause, LONGEST_ASKED_PAUSE) : pause);
          pause = Math.min(2 * pause, LONGEST_PAUSE);
        } catch (IOException | DatabaseException e) {
          trouble.report(String.valueOf(e.getMessage()));
          backoff.sleep();
        }
      }
    }
  }

  /** Returns false if there is nothing to send at present. */
  boolean sendNext(Sender sender) throws IOException, InterruptedException {
    if (Daemons.micros() >= retryRefusedAt) {
      refusedUpTo = 0;
      retryRefusedAt = NEVER;
    }
    List<Delivery> waiting =
        queue.next(refusedUpTo, outlet.dailyLimit() > 0 ? MOST_IN_A_DIGEST : sender.mostAtOnce());
    if (waiting.isEmpty() || !ration.allows(waiting.stream().anyMatch(Delivery::urgent))) {
      return false;
    }
    boolean asDigest = waiting.size() > 1 && ration.wantsDigestOf(waiting.size());
    List<Delivery> taken =
        asDigest ? waiting : waiting.subList(0, Math.min(waiting.size(), sender.mostAtOnce()));
    long last = taken.get(taken.size() - 1).id();
    try {
      sender.send(
          asDigest
              ? List.of(alert(last, Digest.of(taken.stream().map(Delivery::body).toList())))
              : taken.stream().map(one -> alert(one.id(), one.body())).toList());
    } catch (Sender.BadMessageException e) {
      trouble.report(String.valueOf(e.getMessage()));
      refusedUpTo = last;
      retryRefusedAt = Daemons.micros() + REFUSED_AGAIN_AFTER;
      return true;
    }
    ration.count();
    queue.done(taken);
    if (!sender.warning().isEmpty()) {
      trouble.report(sender.warning());
    } else if (refusedUpTo == 0) {
      trouble.clear();
    }
    return true;
  }

  /** The ids alone would come again after a backup is restored. */
  private Sender.Alert alert(long id, String json) {
    return new Sender.Alert(json, siteId + "-" + id + "-" + Integer.toHexString(json.hashCode()));
  }
}
