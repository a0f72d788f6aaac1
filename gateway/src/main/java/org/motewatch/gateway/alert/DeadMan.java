package org.motewatch.gateway.alert;

import static org.motewatch.protocol.time.Micros.SECOND;

import java.io.IOException;
import java.net.URI;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;
import org.motewatch.profiles.port.Backoff;
import org.motewatch.profiles.port.Trouble;

/** An address that is asked for regularly while all is well. Whoever has it notices the silence. */
public record DeadMan(URI url, long every) {
  /** Until it is interrupted. */
  public void run(BooleanSupplier isHealthy, Trouble trouble) throws InterruptedException {
    Http http = new Http();
    Backoff backoff = new Backoff();
    while (true) {
      try {
        boolean healthy = isHealthy.getAsBoolean();
        if (healthy) {
          http.send(Http.request(url).build());
          trouble.clear();
          backoff.reset();
        }
        TimeUnit.MICROSECONDS.sleep(healthy ? every : SECOND);
      } catch (IOException e) {
        trouble.report(String.valueOf(e.getMessage()));
        backoff.sleep();
      }
    }
  }

  @Override
  public String toString() {
    return "dead-man address";
  }
}
