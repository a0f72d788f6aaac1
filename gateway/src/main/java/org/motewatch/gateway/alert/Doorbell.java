package org.motewatch.gateway.alert;

import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;

/** Wakes one courier when there may be an alert for it. */
public final class Doorbell {
  private final Semaphore rung = new Semaphore(0);

  public void ring() {
    if (rung.availablePermits() == 0) {
      rung.release();
    }
  }

  /** Returns at once if it has rung since the last call, and after a second at the latest. */
  public void await() throws InterruptedException {
    if (rung.tryAcquire(1, TimeUnit.SECONDS)) {
      rung.drainPermits();
    }
  }
}
