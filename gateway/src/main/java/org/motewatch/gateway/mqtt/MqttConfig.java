package org.motewatch.gateway.mqtt;

import org.motewatch.profiles.Section;
import org.motewatch.profiles.mqtt.BrokerConfig;

/**
 * The broker, and this site's place on it.
 *
 * @param discovery Home Assistant's prefix; empty to announce nothing
 */
public record MqttConfig(BrokerConfig broker, String prefix, String discovery) {
  public static final String OUTLET = "mqtt";

  public static MqttConfig of(Section keys) {
    MqttConfig config =
        new MqttConfig(
            BrokerConfig.of(keys),
            BrokerConfig.checkedPrefix(keys.text("prefix")),
            keys.text("discovery", ""));
    keys.expectNoMore();
    return config;
  }
}
