package org.motewatch.gateway.alert;

import static org.motewatch.protocol.time.Micros.MINUTE;
import static org.motewatch.protocol.time.Micros.NEVER;

import java.io.IOException;
import java.util.Optional;
import org.motewatch.gateway.store.Database;
import org.motewatch.gateway.store.DatabaseException;
import org.motewatch.gateway.store.Deliveries;
import org.motewatch.profiles.port.Backoff;
import org.motewatch.profiles.port.Daemons;
import org.motewatch.profiles.port.Trouble;

/** Posts one webhook's alerts in order, and forgets each only once it has been taken. */
public final class WebhookCourier {

  private static final long REFUSED_AGAIN_AFTER = 10 * MINUTE;

  private final Webhook webhook;
  private final String siteId;
  private final Deliveries deliveries;
  private final Doorbell bell;
  private final Trouble trouble;
  private final Http http = new Http();

  /** Alerts up to this one have been refused for what they say, and must not hold up the others. */
  private long refusedUpTo;

  private long retryRefusedAt = NEVER;

  public WebhookCourier(
      Webhook webhook, String siteId, Database db, Doorbell bell, Trouble trouble) {
    this.bell = bell;
    this.webhook = webhook;
    this.siteId = siteId;
    this.deliveries = new Deliveries(db);
    this.trouble = trouble;
  }

  /** Until it is interrupted. */
  public void run() throws InterruptedException {
    Backoff backoff = new Backoff();
    while (true) {
      try {
        if (!postNext()) {
          bell.await();
        }
        backoff.reset();
      } catch (IOException | DatabaseException e) {
        trouble.report(String.valueOf(e.getMessage()));
        backoff.sleep();
      }
    }
  }

  private boolean postNext() throws IOException, InterruptedException {
    if (Daemons.micros() >= retryRefusedAt) {
      refusedUpTo = 0;
      retryRefusedAt = NEVER;
    }
    Optional<Deliveries.Delivery> next = deliveries.next(webhook.outlet(), refusedUpTo);
    if (next.isEmpty()) {
      return false;
    }
    try {
      String body = next.get().body();
      // The ids alone would come again after a backup is restored.
      http.send(
          webhook.request(
              body, siteId + "-" + next.get().id() + "-" + Integer.toHexString(body.hashCode())));
      deliveries.done(next.get());
      if (refusedUpTo == 0) {
        trouble.clear();
      }
    } catch (Http.RefusedException e) {
      if (!e.onlyThisMessage) {
        throw e;
      }
      trouble.report(e.getMessage() + "; check its body and headers");
      refusedUpTo = next.get().id();
      retryRefusedAt = Daemons.micros() + REFUSED_AGAIN_AFTER;
    }
    return true;
  }
}
