package org.motewatch.gateway.daemon;

import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import org.motewatch.gateway.alert.Http;
import org.motewatch.gateway.alert.Webhook;
import org.motewatch.gateway.mqtt.MqttConfig;
import org.motewatch.gateway.mqtt.Topics;
import org.motewatch.profiles.mqtt.Broker;

/** Sends one alert straight to each outlet, past the queue and the filters. */
public final class TestAlert {
  private interface Attempt {
    void run() throws IOException, InterruptedException;
  }

  private TestAlert() {}

  /** Why each outlet has failed; empty for one that took the alert. */
  public static Map<String, Optional<String>> send(GatewayConfig config)
      throws InterruptedException {
    OutletConfig outlets = config.outlets();
    long now = GatewayClock.wall();
    String alert = config.alerts().test(now);
    Map<String, Optional<String>> results = new LinkedHashMap<>();
    for (Webhook webhook : outlets.webhooks()) {
      results.put(
          webhook.outlet(),
          failureOf(
              () -> new Http().send(webhook.request(alert, outlets.siteId() + "-test-" + now))));
    }
    if (outlets.mqtt().isPresent()) {
      MqttConfig mqtt = outlets.mqtt().get();
      results.put(
          MqttConfig.OUTLET,
          failureOf(
              () -> {
                // With the gateway's own id, the broker would throw the gateway out.
                try (Broker broker =
                    new Broker(
                        mqtt.broker(), "motewatchtest" + outlets.siteId(), Optional.empty())) {
                  broker.publish(new Topics(mqtt.prefix()).alerts(), alert);
                }
              }));
    }
    return results;
  }

  private static Optional<String> failureOf(Attempt attempt) throws InterruptedException {
    try {
      attempt.run();
      return Optional.empty();
    } catch (IOException e) {
      return Optional.of(String.valueOf(e.getMessage()));
    }
  }
}
