package org.motewatch.site.file;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.URI;
import java.nio.file.Path;
import java.util.Base64;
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
    if (table.has("username") || table.has("password")) {
      keys.put("username", table.text("username"));
      keys.put(
          "password",
          Base64.getEncoder().encodeToString(table.text("password", "").getBytes(UTF_8)));
    }
    if (table.has("ca")) {
      if (!url.getScheme().equals("mqtts")) {
        throw table.problem("ca", "with mqtt:// there is no TLS; write mqtts://");
      }
      keys.put("authorities", table.file("ca", SiteBroker::certificates));
    }
    return keys;
  }

  private static String certificates(Path file) {
    String pem = SiteReader.text(file);
    BrokerConfig.certificates(pem);
    return pem;
  }
}
