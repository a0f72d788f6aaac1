package org.motewatch.site.watch;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.motewatch.agent.source.SourceSpec;
import org.motewatch.gateway.core.plan.LimitRule;
import org.tomlj.Toml;

/**
 * What the owner tells {@code watch}, which amounts to a site with one node.
 *
 * @param broker its url, username, password and ca, as far as they are given
 * @param topics of each source, under its type
 * @param names the owner's, by the devices' own
 * @param zones by a device's own name, or by the owner's
 * @param email the keys of a site file's outlet; none for no mail
 */
public record WatchedSite(
    String name,
    Map<String, String> broker,
    List<Map.Entry<SourceSpec.Sort, String>> topics,
    List<String> channels,
    Map<String, String> names,
    Map<String, String> zones,
    List<String> excluded,
    List<String> limits,
    int mostDevices,
    boolean separateRooms,
    String period,
    String listen,
    int port,
    List<String> webhooks,
    Map<String, String> email) {

  static final String PROXY = "proxy";

  /** Of five periods, so that an open window is told within minutes. */
  private static final int WINDOW = 5;

  /** As a site file, whose proxy reaches the gateway on this port of the loopback. */
  String toml(int linkPort) {
    List<String> lines = new ArrayList<>();
    lines.add(
        "# Made by 'motewatch watch' at each start. To outgrow it, copy it and see 'motewatch provision'.");
    lines.add("name = " + quoted(name));
    lines.add("period = " + quoted(period));
    lines.add("window = " + WINDOW);
    lines.add("limits = " + list(limitsAt("")));
    lines.add("http = { listen = " + quoted(listen) + ", port = " + port + " }");
    lines.add("mqtt = { " + pairs(broker) + " }");
    lines.add(
        "radios.loopback = { profile = \"tcp\", host = \"127.0.0.1\", port = " + linkPort + " }");
    for (int i = 0; i < webhooks.size(); i++) {
      lines.add("webhooks." + (i + 1) + ".url = " + quoted(webhooks.get(i)));
    }
    if (!email.isEmpty()) {
      lines.add("emails.1 = { " + pairs(email) + " }");
    }
    for (String zone : new TreeSet<>(zones.values())) {
      lines.add("zones." + quoted(zone) + ".limits = " + list(limitsAt(zone)));
    }
    lines.add("\n[nodes." + PROXY + "]");
    lines.add("most_devices = " + mostDevices);
    lines.add("separate_rooms = " + separateRooms);
    lines.add("exclude = " + list(excluded));
    lines.add(
        topics.stream()
            .map(this::source)
            .collect(Collectors.joining(",\n", "sources = [\n", "\n]")));
    devices().forEach(id -> lines.add(device(id)));
    return String.join("\n", lines) + "\n";
  }

  private String source(Map.Entry<SourceSpec.Sort, String> topic) {
    return "  { type = \""
        + topic.getKey()
        + "\", topic = "
        + quoted(topic.getValue())
        + ", channels = "
        + list(channels)
        + ", "
        + pairs(broker)
        + " }";
  }

  /** Those that an option mentions, by their own names. */
  private Set<String> devices() {
    Stream<String> limited =
        limits.stream()
            .map(limit -> LimitRule.parse(limit).where())
            .filter(where -> !where.isEmpty() && !zones.containsValue(where));
    return Stream.concat(
            names.keySet().stream(),
            Stream.concat(zones.keySet().stream(), limited)
                .filter(device -> !names.containsValue(device)))
        .collect(Collectors.toCollection(TreeSet::new));
  }

  private String device(String id) {
    String called = names.getOrDefault(id, id);
    Map<String, String> keys = new TreeMap<>();
    keys.compute("name", (key, none) -> names.get(id));
    keys.compute("zone", (key, none) -> zones.getOrDefault(id, zones.get(called)));
    List<String> own =
        Stream.of(id, called).distinct().flatMap(where -> limitsAt(where).stream()).toList();
    return "devices."
        + quoted(id)
        + " = { "
        + (keys.isEmpty() ? "" : pairs(keys) + ", ")
        + "limits = "
        + list(own)
        + " }";
  }

  private List<String> limitsAt(String where) {
    return limits.stream()
        .map(LimitRule::parse)
        .filter(rule -> rule.where().equals(where))
        .map(rule -> rule.at("").toString())
        .toList();
  }

  private static String pairs(Map<String, String> keys) {
    return new TreeMap<>(keys)
        .entrySet().stream()
            .map(one -> one.getKey() + " = " + quoted(one.getValue()))
            .collect(Collectors.joining(", "));
  }

  private static String list(List<String> texts) {
    return texts.stream().map(WatchedSite::quoted).collect(Collectors.joining(", ", "[", "]"));
  }

  private static String quoted(String text) {
    // The library also escapes an apostrophe, which TOML does not allow.
    return Stream.of(text.split("'", -1))
        .map(Toml::tomlEscape)
        .collect(Collectors.joining("'", "\"", "\""));
  }

  /** Without the password. */
  @Override
  public String toString() {
    return name;
  }
}
