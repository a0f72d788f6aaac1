package org.motewatch.gateway.daemon;

import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.motewatch.gateway.alert.Outlet;
import org.motewatch.gateway.alert.Sender;

/** Sends one alert straight to each outlet, past the queue and the filters. */
public final class TestAlert {
  private TestAlert() {}

  /** Why each outlet has failed; empty for one that took the alert. */
  public static Map<String, Optional<String>> send(GatewayConfig config)
      throws InterruptedException {
    OutletConfig outlets = config.outlets();
    long now = GatewayClock.wall();
    String alert = config.alerts().test(now);
    Map<String, Optional<String>> results = new LinkedHashMap<>();
    for (Outlet outlet : outlets.alertOutlets()) {
      try (Sender sender = outlet.sender()) {
        sender.send(List.of(new Sender.Alert(alert, outlets.siteId() + "-test-" + now)));
        results.put(outlet.name(), Optional.of(sender.warning()).filter(why -> !why.isEmpty()));
      } catch (IOException e) {
        results.put(outlet.name(), Optional.of(String.valueOf(e.getMessage())));
      }
    }
    return results;
  }
}
