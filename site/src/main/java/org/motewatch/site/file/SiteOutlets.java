package org.motewatch.site.file;

import static org.motewatch.protocol.time.Micros.MINUTE;
import static org.motewatch.protocol.time.Micros.SECOND;

import java.net.URI;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.BiConsumer;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.motewatch.gateway.alert.Email;
import org.motewatch.gateway.alert.Http;
import org.motewatch.gateway.alert.Template;
import org.motewatch.gateway.core.news.Verdict;
import org.motewatch.gateway.core.plan.Nearest;
import org.motewatch.gateway.daemon.OutletConfig;
import org.motewatch.gateway.mqtt.Topics;
import org.motewatch.gateway.views.IncidentQuery;
import org.motewatch.gateway.web.WebConfig;
import org.motewatch.profiles.Section;
import org.motewatch.profiles.mqtt.BrokerConfig;

/**
 * Reads [http], [mqtt], [webhooks], [emails] and [alerts] into the gateway's keys. No message
 * quotes a secret.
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
    outlets.each(site, "webhook", outlets::webhook);
    outlets.each(site, "email", outlets::email);
    return outlets.keys;
  }

  /** An outlet for a misspelt place would never hear of anything. */
  static void checkRoutes(Table site, List<Site.Node> nodes) {
    Set<String> zones = new TreeSet<>();
    Set<String> names = new TreeSet<>();
    for (Site.Node node : nodes) {
      zones.add(node.place().zone());
      names.add(node.name());
      node.proxy().stream()
          .flatMap(proxy -> proxy.devices().stream())
          .forEach(device -> zones.add(device.place().zone()));
    }
    zones.remove("");
    for (Table sort : List.of(site.table("webhooks"), site.table("emails"))) {
      for (String name : sort.keys()) {
        checkKnown(sort.table(name), "zone", zones);
        // Only the running gateway knows a proxy's devices.
        if (nodes.stream().allMatch(node -> node.proxy().isEmpty())) {
          checkKnown(sort.table(name), "node", names);
        }
      }
    }
  }

  private static void checkKnown(Table outlet, String sort, Set<String> known) {
    for (String name : outlet.texts(sort + "s")) {
      if (!known.contains(name)) {
        throw outlet.problem(
            sort + "s",
            "there is no "
                + sort
                + " '"
                + name
                + "'; "
                + (known.isEmpty() ? "no node has one" : Nearest.hint(name, known)));
      }
    }
  }

  /** Reads each outlet of one sort, and then the keys that all sorts have. */
  private void each(Table site, String sort, BiConsumer<String, Table> reader) {
    Table all = site.table(sort + "s");
    List<String> names = all.keys();
    for (int i = 0; i < names.size(); i++) {
      String name = SiteReader.name(all, names.get(i), names.get(i));
      String prefix = sort + "." + i + ".";
      Table outlet = all.table(name);
      put(prefix + "name", name);
      reader.accept(prefix, outlet);
      route(prefix, outlet);
      if (outlet.has("daily_limit")) {
        put(prefix + "daily-limit", Integer.toString(outlet.whole("daily_limit", 0, 0, 1_000_000)));
      }
    }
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
    webhook.allowing("url", "ntfy", "headers", "body", "verdicts", "zones", "nodes", "daily_limit");
    put(prefix + "url", webhook.parsed("url", Http::address).toString());
    if (webhook.has("ntfy")) {
      put(prefix + "ntfy", Boolean.toString(webhook.flag("ntfy", false)));
    }
    if (webhook.has("body")) {
      put(prefix + "body", webhook.parsed("body", Template::checked));
    }
    Table headers = webhook.table("headers");
    for (String header : headers.keys()) {
      put(
          prefix + "header." + headers.at(header, () -> Http.checkedHeader(header)),
          headers.parsed(header, Template::checked));
    }
  }

  private void email(String prefix, Table email) {
    email.allowing(
        "url",
        "starttls",
        "username",
        "password",
        "ca",
        "from",
        "to",
        "verdicts",
        "zones",
        "nodes",
        "daily_limit");
    URI url = email.parsed("url", Email::server);
    boolean starttls = email.flag("starttls", true);
    for (String key : List.of("username", "password", "ca")) {
      if (email.has(key) && !starttls && url.getScheme().equals("smtp")) {
        throw email.problem(
            key, "with starttls = false there is no TLS, which '" + key + "' needs");
      }
    }
    put(prefix + "url", url.toString());
    put(prefix + "starttls", Boolean.toString(starttls));
    SiteLogin.keys(email, "mail server").forEach((key, value) -> put(prefix + key, value));
    List<String> to =
        email.texts("to").stream()
            .flatMap(text -> email.at("to", () -> Email.mailboxes(text)).stream())
            .toList();
    if (to.isEmpty()) {
      throw email.problem("to", "'to' must name a recipient, such as \"me@example.org\"");
    }
    Section.ofTexts(prefix + "to", to).forEach(this::put);
    String sender =
        email.has("from") || !email.text("username", "").contains("@") ? "from" : "username";
    put(prefix + "from", (email.has(sender) ? email.parsed(sender, Email::mailboxes) : to).get(0));
  }

  private void route(String prefix, Table outlet) {
    List<String> verdicts =
        outlet.has("verdicts") ? outlet.texts("verdicts") : List.of("event", "fault");
    put(
        prefix + "verdicts",
        outlet.at("verdicts", () -> IncidentQuery.verdictsNamed(verdicts)).stream()
            .map(Verdict::toString)
            .collect(Collectors.joining(" ")));
    for (String sort : List.of("zone", "node")) {
      List<String> names = outlet.texts(sort + "s");
      if (outlet.has(sort + "s") && (names.isEmpty() || names.stream().anyMatch(String::isBlank))) {
        throw outlet.problem(
            sort + "s",
            "'" + sort + "s' must name a " + sort + "; leave it out for the whole site");
      }
      Section.ofTexts(prefix + sort, names).forEach(this::put);
    }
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
