package org.motewatch.site.file;

import static org.motewatch.protocol.time.Micros.MINUTE;
import static org.motewatch.protocol.time.Micros.SECOND;

import java.net.URI;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.motewatch.gateway.alert.Http;
import org.motewatch.gateway.alert.Template;
import org.motewatch.gateway.core.news.Verdict;
import org.motewatch.gateway.daemon.OutletConfig;
import org.motewatch.gateway.mqtt.Topics;
import org.motewatch.gateway.views.IncidentQuery;
import org.motewatch.gateway.web.WebConfig;
import org.motewatch.profiles.mqtt.BrokerConfig;

/**
 * Reads [http], [mqtt], [webhooks] and [alerts] into the gateway's keys. No message quotes a
 * secret.
 */
final class SiteOutlets {
  private static final Pattern NUMERIC_ADDRESS =
      Pattern.compile("\\d{1,3}(\\.\\d{1,3}){3}|[0-9a-fA-F]*:[0-9a-fA-F:.]+");

  private final Map<String, String> keys = new TreeMap<>();

  private SiteOutlets() {}

  static Map<String, String> read(Table site) {
    SiteOutlets outlets = new SiteOutlets();
    outlets.http(site.table("http").allowing("listen", "port", "url"));
    outlets.alerts(site.table("alerts").allowing("repeat", "dead_man", "dead_man_every"));
    if (site.has("mqtt")) {
      if (!site.has("name")) {
        throw site.problem(
            "mqtt",
            "a site on a broker needs a name of its own, such as name = \"barn\" at the top");
      }
      outlets.mqtt(
          site.table("mqtt").allowing("url", "username", "password", "ca", "prefix", "discovery"),
          site.text("name"));
    }
    Table webhooks = site.table("webhooks");
    List<String> names = webhooks.keys();
    for (int i = 0; i < names.size(); i++) {
      String name = SiteReader.name(webhooks, names.get(i), names.get(i));
      outlets.put("webhook." + i + ".name", name);
      outlets.webhook(
          "webhook." + i + ".",
          webhooks.table(name).allowing("url", "headers", "body", "verdicts"));
    }
    return outlets.keys;
  }

  private void http(Table http) {
    String listen = http.text("listen", "127.0.0.1").replace("localhost", "127.0.0.1");
    if (!NUMERIC_ADDRESS.matcher(listen).matches()) {
      throw http.problem(
          "listen", "'listen' must be an address like \"0.0.0.0\"; the port has a key of its own");
    }
    put("http.listen", listen);
    put("http.port", Integer.toString(http.whole("port", WebConfig.DEFAULT_PORT, 1, 0xFFFF)));
    if (http.has("url")) {
      URI url = http.parsed("url", Http::address);
      if (url.getUserInfo() != null || url.getQuery() != null || url.getFragment() != null) {
        throw http.problem(
            "url", "alerts link to this address, so it can have no password, ? or #");
      }
      put("http.url", url + (url.getPath().endsWith("/") ? "" : "/"));
    }
  }

  private void alerts(Table alerts) {
    put("repeat-seconds", seconds(alerts, "repeat", 15 * MINUTE));
    put("dead-man-seconds", seconds(alerts, "dead_man_every", 5 * MINUTE));
    if (alerts.has("dead_man")) {
      put("dead-man", alerts.parsed("dead_man", Http::address).toString());
    }
  }

  private void mqtt(Table mqtt, String site) {
    SiteBroker.keys(mqtt).forEach((key, value) -> put("mqtt." + key, value));
    put(
        "mqtt.prefix",
        mqtt.has("prefix")
            ? mqtt.parsed("prefix", BrokerConfig::checkedPrefix)
            : "motewatch/" + Topics.level(site));
    Object discovery = mqtt.has("discovery") ? mqtt.value("discovery") : true;
    if (!discovery.equals(false)) {
      put(
          "mqtt.discovery",
          discovery.equals(true)
              ? "homeassistant"
              : mqtt.parsed("discovery", BrokerConfig::checkedPrefix));
    }
  }

  private void webhook(String prefix, Table webhook) {
    put(prefix + "url", webhook.parsed("url", Http::address).toString());
    if (webhook.has("body")) {
      put(prefix + "body", webhook.parsed("body", Template::checked));
    }
    Table headers = webhook.table("headers");
    for (String header : headers.keys()) {
      put(
          prefix + "header." + headers.at(header, () -> Http.checkedHeader(header)),
          headers.parsed(header, Template::checked));
    }
    List<String> verdicts =
        webhook.has("verdicts") ? webhook.texts("verdicts") : List.of("event", "fault");
    put(
        prefix + "verdicts",
        webhook.at("verdicts", () -> IncidentQuery.verdictsNamed(verdicts)).stream()
            .map(Verdict::toString)
            .collect(Collectors.joining(" ")));
  }

  private static String seconds(Table table, String key, long otherwise) {
    long duration = table.duration(key, otherwise);
    if (duration < SECOND) {
      throw table.problem(key, "'" + key + "' must be at least a second");
    }
    return Long.toString(duration / SECOND);
  }

  private void put(String key, String value) {
    keys.put(OutletConfig.PREFIX + key, value);
  }
}
