package org.motewatch.site.file;

import java.net.URI;
import java.util.Map;
import java.util.TreeMap;
import org.motewatch.profiles.mqtt.BrokerConfig;

/**
 * Reads how a broker is reached, for the gateway or for a proxy. No message quotes the password.
 */
final class SiteBroker {
  private SiteBroker() {}

  static Map<String, String> keys(Table table) {
    URI url = table.parsed("url", BrokerConfig::address);
    Map<String, String> keys = new TreeMap<>(Map.of("url", url.toString()));
    if (table.has("ca") && !url.getScheme().equals("mqtts")) {
      throw table.problem("ca", "with mqtt:// there is no TLS; write mqtts://");
    }
    keys.putAll(SiteLogin.keys(table, "broker"));
    return keys;
  }
}
