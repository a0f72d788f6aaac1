package org.motewatch.gateway.mqtt;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.motewatch.gateway.views.Json.object;

import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.motewatch.gateway.core.news.Verdict;
import org.motewatch.gateway.views.ChannelState;
import org.motewatch.gateway.views.Json;
import org.motewatch.gateway.views.NodeState;
import org.motewatch.gateway.views.Overview;
import org.motewatch.profiles.model.ChannelProfile;

/** Home Assistant's device configurations: one for each node, and one for the site. */
final class Discovery {
  /** A profile's unit as Home Assistant spells it, and the device class that goes with it. */
  private record Unit(String symbol, @Nullable String deviceClass) {}

  private static final Map<String, Unit> UNITS =
      Map.of(
          "C", new Unit("°C", "temperature"),
          "%RH", new Unit("%", "humidity"),
          "hPa", new Unit("hPa", "atmospheric_pressure"),
          "lx", new Unit("lx", "illuminance"),
          "W/m2", new Unit("W/m²", "irradiance"),
          "V", new Unit("V", "voltage"),
          "m/s", new Unit("m/s", "wind_speed"),
          "deg", new Unit("°", null));

  /** Home Assistant itself knows only when a state came, which may be long after its reading. */
  private static final String READ_AT =
      "{{ {'read_at': value_json.last.time if value_json.last else none} | tojson }}";

  private static final Pattern NOT_IN_AN_ID = Pattern.compile("[^A-Za-z0-9]");

  private final String prefix;
  private final String siteId;
  private final Topics topics;

  Discovery(String prefix, String siteId, Topics topics) {
    this.prefix = prefix;
    this.siteId = "motewatch_" + siteId;
    this.topics = topics;
  }

  /** Where Home Assistant says that it has started. */
  String birthTopic() {
    return prefix + "/status";
  }

  /** By topic. */
  Map<String, String> configs(Overview overview) {
    Map<String, String> configs = new LinkedHashMap<>();
    String site = overview.site().outline().name();
    Map<String, Object> ofSite = new LinkedHashMap<>();
    add(ofSite, siteId, "problem", problem(topics.status()));
    for (Overview.Mean mean : overview.means()) {
      String channel = mean.channel().name();
      add(
          ofSite,
          siteId,
          "mean_" + id(mean.zone()) + "_" + id(channel),
          measurement(
              mean.zone() + " " + channel, topics.mean(mean.zone(), channel), mean.channel()));
    }
    configs.put(
        topic(siteId),
        config(
            object("identifiers", List.of(siteId), "name", site, "model", "Gateway"),
            ofSite,
            List.of(topics.availability())));
    for (NodeState node : overview.nodes()) {
      boolean proxied = overview.site().outline().plan().isDevice(node.member().id());
      // A proxy gives the number of a device that has left to the next one.
      String id =
          siteId
              + "_"
              + (proxied ? "device_" + id(node.name()) : String.valueOf(node.member().id()));
      Map<String, @Nullable Object> device =
          object(
              "identifiers",
              List.of(id),
              "name",
              site + " " + node.name(),
              "model",
              "Node",
              "via_device",
              siteId);
      if (!node.member().zone().isEmpty()) {
        device.put("suggested_area", node.member().zone());
      }
      configs.put(
          topic(id),
          config(
              device,
              // Home Assistant has the readings of a proxy's device from the device itself.
              components(id, node.name(), proxied ? List.of() : node.channels()),
              List.of(topics.availability(), topics.availability(node.name()))));
    }
    return configs;
  }

  private Map<String, Object> components(String id, String node, List<ChannelState> channels) {
    Map<String, Object> components = new LinkedHashMap<>();
    Map<String, @Nullable Object> problem = problem(topics.state(node));
    // It must be able to say that its node is silent.
    problem.put("availability", availability(List.of(topics.availability())));
    add(components, id, "problem", problem);
    for (ChannelState channel : channels) {
      String topic = topics.channel(node, channel.name());
      Map<String, @Nullable Object> value = measurement(channel.name(), topic, channel.profile());
      value.put("json_attributes_topic", topic);
      value.put("json_attributes_template", READ_AT);
      add(components, id, "value_" + id(channel.name()), value);
      add(
          components,
          id,
          "verdict_" + id(channel.name()),
          object(
              "platform",
              "sensor",
              "name",
              channel.name() + " verdict",
              "state_topic",
              topic,
              "value_template",
              "{{ value_json.verdict }}",
              "device_class",
              "enum",
              "options",
              Stream.concat(
                      Stream.of("ok", Overview.STALE),
                      Stream.of(Verdict.values()).map(Verdict::toString))
                  .toList(),
              "entity_category",
              "diagnostic"));
    }
    return components;
  }

  private static void add(
      Map<String, Object> components,
      String device,
      String key,
      Map<String, @Nullable Object> component) {
    component.put("unique_id", device + "_" + key);
    components.put(key, component);
  }

  private static Map<String, @Nullable Object> problem(String topic) {
    return object(
        "platform",
        "binary_sensor",
        "name",
        "Problem",
        "device_class",
        "problem",
        "state_topic",
        topic,
        "value_template",
        "{{ 'ON' if value_json.problem else 'OFF' }}",
        "json_attributes_topic",
        topic);
  }

  /** A null value comes out of the template as None, which Home Assistant takes for unknown. */
  private static Map<String, @Nullable Object> measurement(
      String name, String topic, ChannelProfile channel) {
    Map<String, @Nullable Object> sensor =
        object(
            "platform",
            "sensor",
            "name",
            name,
            "state_topic",
            topic,
            "value_template",
            "{{ value_json.value }}",
            "state_class",
            "measurement");
    if (!channel.unit().isEmpty()) {
      Unit unit = UNITS.getOrDefault(channel.unit(), new Unit(channel.unit(), null));
      sensor.put("unit_of_measurement", unit.symbol());
      if (unit.deviceClass() != null) {
        sensor.put("device_class", unit.deviceClass());
      }
    }
    return sensor;
  }

  private static String config(
      Map<String, @Nullable Object> device,
      Map<String, Object> components,
      List<String> availability) {
    device.put("manufacturer", "Motewatch");
    return Json.text(
        object(
            "device",
            device,
            "origin",
            object("name", "Motewatch"),
            "components",
            components,
            "availability",
            availability(availability),
            "availability_mode",
            "all"));
  }

  private static List<Map<String, String>> availability(List<String> topics) {
    return topics.stream().map(topic -> Map.of("topic", topic)).toList();
  }

  private String topic(String id) {
    return prefix + "/device/" + id + "/config";
  }

  /** In the few characters that an id may have, and never the same for two names. */
  private static String id(String name) {
    return NOT_IN_AN_ID
        .matcher(name)
        .replaceAll(
            found -> HexFormat.of().withPrefix("-").formatHex(found.group().getBytes(UTF_8)));
  }
}
