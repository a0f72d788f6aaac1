package org.motewatch.site.provision;

import static org.motewatch.protocol.time.Micros.NEVER;

import java.math.BigDecimal;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.motewatch.agent.sensor.SensorSpec;
import org.motewatch.gateway.core.plan.LimitRule;
import org.motewatch.gateway.daemon.OutletConfig;
import org.motewatch.gateway.views.Cells;
import org.motewatch.profiles.Section;
import org.motewatch.profiles.port.PortName;
import org.motewatch.profiles.station.StationFile;
import org.motewatch.protocol.link.ChildLink;
import org.motewatch.protocol.link.Links;
import org.motewatch.protocol.link.ParentLink;
import org.motewatch.protocol.seal.Secret;
import org.motewatch.site.file.Site;
import org.motewatch.site.route.Network;

/** The keys of each station's configuration, as the daemons read them. */
final class StationFiles {
  /** Slots for at least this many hops, so that a deeper tree seldom changes every node's file. */
  private static final int LEAST_LEVELS = 6;

  private final Site site;
  private final Network network;
  private final ProxyKeys proxies;
  private final Map<String, Integer> numbers;

  StationFiles(
      Site site,
      Network network,
      Map<String, Integer> numbers,
      Function<String, Integer> firstDevice) {
    this.proxies = new ProxyKeys(site, numbers, firstDevice);
    this.site = site;
    this.network = network;
    this.numbers = numbers;
  }

  Map<String, String> gateway(String siteId, Secret token) {
    Map<String, String> keys = common("gateway", 0, site.gateway().state());
    keys.put("site", site.gateway().site());
    keys.put("x", Cells.number(site.gateway().place().x()));
    keys.put("y", Cells.number(site.gateway().place().y()));
    keys.put("rules", site.gateway().rules());
    keys.putAll(site.gateway().outletKeys());
    keys.put(OutletConfig.PREFIX + "site-id", siteId);
    keys.put(OutletConfig.PREFIX + "http.token", token.reveal());
    if (site.gateway().retentionDays() > 0) {
      keys.put("keep-days", Integer.toString(site.gateway().retentionDays()));
    }
    if (site.gateway().databaseMegabytes() > 0) {
      keys.put("keep-megabytes", Integer.toString(site.gateway().databaseMegabytes()));
    }
    for (int r = 0; r < site.radios().size(); r++) {
      Site.SiteRadio radio = site.radios().get(r);
      Set<Integer> served =
          site.nodes().stream()
              .filter(node -> node.radio().equals(radio))
              .map(this::number)
              .collect(Collectors.toSet());
      List<ChildLink> children =
          network.links(0).children().stream()
              .filter(child -> served.contains(Network.childOf(child.link())))
              .toList();
      addRadio(keys, "radio." + r, radio, radio.gatewayPort(), List.of(), children);
    }
    for (int i = 0; i < site.nodes().size(); i++) {
      Site.Node node = site.nodes().get(i);
      String prefix = "member." + i + ".";
      keys.put(prefix + "number", Integer.toString(number(node)));
      NodeKeys.putMember(keys, prefix, node.name(), node.place());
      keys.put(prefix + "parent", Integer.toString(network.route(number(node)).parent()));
      keys.put(prefix + "period-seconds", seconds(node.period()));
    }
    keys.put("node-settings", "true");
    putRules(keys, "", site.limits().ofSite());
    putPlaces(keys, "zone-limits.", site.limits().byZone());
    putPlaces(keys, "node-limits.", site.limits().byName());
    proxies.addTo(keys);
    return keys;
  }

  Map<String, String> node(Site.Node node) {
    Map<String, String> keys = common(node.name(), number(node), node.state());
    Links links = network.links(number(node));
    addRadio(keys, "radio.0", node.radio(), node.port(), links.parents(), links.children());
    keys.put("height", Integer.toString(network.slot(number(node)).height()));
    keys.put("levels", Integer.toString(Math.max(LEAST_LEVELS, network.depth())));
    keys.put("period-seconds", seconds(node.period()));
    keys.put("outbox-megabytes", Cells.number(node.outboxMegabytes()));
    keys.put("raw-megabytes", Cells.number(node.rawMegabytes()));
    for (int s = 0; s < node.sensors().size(); s++) {
      SensorSpec sensor = node.sensors().get(s);
      keys.put("sensor." + s + ".type", sensor.sort().toString());
      keys.put("sensor." + s + ".channels", String.join(",", sensor.channels()));
      keys.put("sensor." + s + ".speed", Cells.number(sensor.speed()));
      keys.putAll(Section.ofTexts("sensor." + s + ".where", sensor.where()));
    }
    NodeKeys.putLimits(
        keys,
        "",
        site.limits().ofNode(node.name(), node.place().zone()),
        channel ->
            node.channels().contains(channel)
                || node.proxy().filter(proxy -> proxy.channels().contains(channel)).isPresent());
    proxies.addTo(keys, number(node));
    site.tolerances()
        .forEach(
            (channel, tolerance) -> {
              if (node.proxy().isPresent() || node.channels().contains(channel)) {
                keys.put("tolerance." + channel, Cells.number(tolerance));
              }
            });
    return keys;
  }

  private Map<String, String> common(String name, int number, String state) {
    Map<String, String> keys = new TreeMap<>();
    keys.put("format", StationFile.FORMAT);
    keys.put("name", name);
    keys.put("number", Integer.toString(number));
    keys.put("state", state);
    keys.put("notice-key", network.links(number).noticeKey().reveal());
    keys.put("scheme", site.scheme().toString());
    keys.put("window-seconds", seconds(site.windows().length()));
    keys.put("theta", Integer.toString(site.theta()));
    keys.put("heartbeat-seconds", seconds(site.heartbeat()));
    if (site.clockStart() != NEVER) {
      keys.put("clock-start", Cells.time(site.clockStart()));
      keys.put("clock-speed", Cells.number(site.clockSpeed()));
    }
    site.profileKeys()
        .forEach(
            (key, value) -> {
              if (!key.startsWith("radio.site-")) {
                keys.put("profile." + key, value);
              }
            });
    return keys;
  }

  private void addRadio(
      Map<String, String> keys,
      String prefix,
      Site.SiteRadio radio,
      PortName port,
      List<ParentLink> parents,
      List<ChildLink> children) {
    keys.put(prefix + ".profile", radio.profile().name());
    keys.put(prefix + ".port", port.toString());
    site.profileKeys()
        .forEach(
            (key, value) -> {
              if (key.startsWith("radio." + radio.profile().name() + ".")) {
                keys.put("profile." + key, value);
              }
            });
    for (int i = 0; i < parents.size(); i++) {
      ParentLink parent = parents.get(i);
      keys.put(prefix + ".parent." + i + ".link", Integer.toString(parent.link()));
      keys.put(prefix + ".parent." + i + ".key", parent.key().reveal());
      keys.put(prefix + ".parent." + i + ".number", Integer.toString(parent.parent()));
      keys.put(prefix + ".parent." + i + ".notice-key", parent.noticeKey().reveal());
    }
    for (int i = 0; i < children.size(); i++) {
      ChildLink child = children.get(i);
      keys.put(prefix + ".child." + i + ".link", Integer.toString(child.link()));
      keys.put(prefix + ".child." + i + ".key", child.key().reveal());
      keys.put(
          prefix + ".child." + i + ".origins",
          child.origins().stream()
              .flatMap(proxies::spokenFor)
              .map(String::valueOf)
              .collect(Collectors.joining(" ")));
    }
  }

  private static void putPlaces(
      Map<String, String> keys, String prefix, Map<String, List<LimitRule>> places) {
    int count = 0;
    for (Map.Entry<String, List<LimitRule>> place : places.entrySet()) {
      String key = prefix + count++ + ".";
      keys.put(key + "name", place.getKey());
      putRules(keys, key, place.getValue());
    }
  }

  private static void putRules(Map<String, String> keys, String prefix, List<LimitRule> rules) {
    keys.putAll(
        Section.ofTexts(prefix + "limit", rules.stream().map(LimitRule::toString).toList()));
  }

  private int number(Site.Node node) {
    return Objects.requireNonNull(numbers.get(node.name()));
  }

  private static String seconds(long duration) {
    return BigDecimal.valueOf(duration, 6).stripTrailingZeros().toPlainString();
  }
}
