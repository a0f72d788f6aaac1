package org.motewatch.gateway.daemon;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Function;
import org.motewatch.gateway.alert.DeadMan;
import org.motewatch.gateway.alert.Email;
import org.motewatch.gateway.alert.Http;
import org.motewatch.gateway.alert.Outlet;
import org.motewatch.gateway.alert.Route;
import org.motewatch.gateway.alert.Webhook;
import org.motewatch.gateway.mqtt.MqttConfig;
import org.motewatch.gateway.mqtt.MqttOutlet;
import org.motewatch.gateway.web.WebConfig;
import org.motewatch.profiles.Section;

/**
 * The ways in which news leaves the gateway.
 *
 * @param siteId tells this site from others on a broker, whatever they are called
 * @param repeat before the first reminder of an alarm
 */
public record OutletConfig(
    String siteId,
    WebConfig web,
    Optional<MqttConfig> mqtt,
    List<Webhook> webhooks,
    List<Email> emails,
    long repeat,
    Optional<DeadMan> deadMan) {
  /** All its keys start with this. They hold secrets, and judging does not depend on them. */
  public static final String PREFIX = "outlet.";

  static OutletConfig of(Path file, Map<String, String> all) {
    String label = file + ": " + PREFIX;
    Section keys = new Section(label, all);
    Map<String, String> mqtt = keys.take("mqtt");
    String deadMan = keys.text("dead-man", "");
    long deadManEvery = keys.duration("dead-man-seconds");
    OutletConfig config =
        new OutletConfig(
            keys.text("site-id"),
            WebConfig.of(new Section(label + "http.", keys.take("http"))),
            mqtt.isEmpty()
                ? Optional.empty()
                : Optional.of(MqttConfig.of(new Section(label + "mqtt.", mqtt))),
            Webhook.allOf(keys.list("webhook")),
            keys.list("email").stream().map(Email::of).toList(),
            keys.duration("repeat-seconds"),
            deadMan.isEmpty()
                ? Optional.empty()
                : Optional.of(new DeadMan(Http.address(deadMan), deadManEvery)));
    keys.expectNoMore();
    return config;
  }

  /** All that take alerts. */
  public List<Outlet> alertOutlets() {
    List<Outlet> all = new ArrayList<>(webhooks);
    all.addAll(emails);
    mqtt.ifPresent(broker -> all.add(new MqttOutlet(broker, siteId)));
    return all;
  }

  Map<String, Route> routes() {
    return byName(Outlet::route);
  }

  Map<String, String> fingerprints() {
    return byName(Outlet::fingerprint);
  }

  private <T> Map<String, T> byName(Function<Outlet, T> part) {
    Map<String, T> parts = new TreeMap<>();
    alertOutlets().forEach(outlet -> parts.put(outlet.name(), part.apply(outlet)));
    return parts;
  }
}
