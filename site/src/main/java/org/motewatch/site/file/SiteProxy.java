package org.motewatch.site.file;

import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.motewatch.agent.core.proxy.ProxyCore;
import org.motewatch.agent.source.Channels;
import org.motewatch.agent.source.SourceSpec;
import org.motewatch.agent.source.TopicPattern;
import org.motewatch.profiles.Profiles;
import org.motewatch.profiles.Section;
import org.motewatch.profiles.model.BridgeKind;
import org.motewatch.profiles.model.FieldMap;
import org.motewatch.profiles.model.RadioProfile;
import org.motewatch.profiles.mqtt.BrokerConfig;
import org.motewatch.profiles.port.PortName;
import org.motewatch.site.layout.Place;

/** Reads the sources and the devices of one node. */
final class SiteProxy {

  private final Table node;
  private final Profiles profiles;
  private final SiteLimits limits;
  private final Map<String, String> sourceKeys = new TreeMap<>();

  /** Those that its devices may come to have. */
  private final Set<String> channels = new TreeSet<>();

  SiteProxy(Table node, Profiles profiles, SiteLimits limits) {
    this.node = node;
    this.profiles = profiles;
    this.limits = limits;
  }

  /** Empty for a node with no sources. Topics under {@code ownPrefix} are the gateway's. */
  Optional<Site.Proxy> read(PortName radioPort, RadioProfile radio, String ownPrefix) {
    List<Table> sources = node.tables("sources");
    for (String key : List.of("most_devices", "separate_rooms", "exclude", "devices")) {
      if (sources.isEmpty() && node.has(key)) {
        throw node.problem(key, "only a node with sources can have '" + key + "'");
      }
    }
    Set<String> ports = new HashSet<>();
    for (int i = 0; i < sources.size(); i++) {
      Map<String, String> keys = source(sources.get(i), ownPrefix);
      SourceSpec spec = SourceSpec.read(new Section("", keys));
      boolean sharesRadio =
          spec.sort() == SourceSpec.Sort.TINYOS && radio.bridge() == BridgeKind.TINYOS;
      if (spec.port()
          .filter(
              port ->
                  port.equals(radioPort)
                      ? !sharesRadio
                      : !ports.add(
                          port.where()
                              + (port.sort() == PortName.Sort.SERIAL ? "" : port.number())))
          .isPresent()) {
        throw sources
            .get(i)
            .problem("port", "the node's radio or another source has this port already");
      }
      channelsOf(spec).forEach(channels::add);
      String prefix = "source." + i + ".";
      keys.forEach((key, value) -> sourceKeys.put(prefix + key, value));
    }
    Table devices = node.table("devices");
    return sources.isEmpty()
        ? Optional.empty()
        : Optional.of(
            new Site.Proxy(
                sourceKeys,
                channels,
                node.whole(
                    "most_devices", Site.Proxy.USUAL_MOST_DEVICES, 1, Site.Proxy.MOST_DEVICES),
                node.flag("separate_rooms", sources.stream().anyMatch(source -> source.has("url"))),
                node.texts("exclude"),
                devices.keys().stream().map(id -> device(devices, id)).toList()));
  }

  /** The node's own channels, and those that its devices may have. */
  Set<String> channels(List<String> own) {
    return Stream.concat(own.stream(), channels.stream())
        .collect(Collectors.toCollection(TreeSet::new));
  }

  /** The history goes by names, so no two may have the same. */
  static void checkNames(Table all, List<Site.Node> nodes) {
    Set<String> names =
        nodes.stream().map(Site.Node::name).collect(Collectors.toCollection(HashSet::new));
    for (Site.Node node : nodes) {
      for (Site.Device device : node.proxy().map(Site.Proxy::devices).orElse(List.of())) {
        if (!names.add(device.name())) {
          throw all.table(node.name())
              .table("devices")
              .problem(
                  device.id(),
                  "a node or another device is called '" + device.name() + "' already");
        }
      }
    }
  }

  private Map<String, String> source(Table source, String ownPrefix) {
    SourceSpec.Sort sort = source.constant("type", SourceSpec.Sort.values());
    List<String> chosen =
        source.texts("channels").stream()
            .map(channel -> SiteReader.name(source, "channels", channel))
            .toList();
    Map<String, String> keys = new TreeMap<>(Section.ofTexts("channel", chosen));
    keys.put("type", sort.toString());
    keys.putAll(Section.ofTexts("where", where(source, sort, chosen)));
    if (sort.hasBroker()) {
      keys.putAll(
          SiteBroker.keys(
              source.allowing("type", "topic", "channels", "url", "username", "password", "ca")));
      keys.put("own-prefix", ownPrefix);
    }
    if (sort == SourceSpec.Sort.TINYOS) {
      keys.put("map", source.choice("map", profiles.names("message")));
    }
    return keys;
  }

  private Stream<String> channelsOf(SourceSpec spec) {
    if (spec.sort() == SourceSpec.Sort.TINYOS) {
      return profiles.message(spec.map()).channels().stream().map(FieldMap.Channel::name);
    }
    Channels taken = spec.taken(profiles.channels());
    return (spec.channels().isEmpty() ? profiles.names("channel") : spec.channels())
        .stream().flatMap(channel -> taken.take(channel).stream());
  }

  private static List<String> where(Table source, SourceSpec.Sort sort, List<String> chosen) {
    return switch (sort) {
      case ZIGBEE2MQTT ->
          List.of(
              source.has("topic")
                  ? source.parsed("topic", BrokerConfig::checkedPrefix)
                  : SourceSpec.USUAL_ZIGBEE_BASE);
      case STATESTREAM -> List.of(source.parsed("topic", BrokerConfig::checkedPrefix));
      case MQTT ->
          List.of(source.<String>parsed("topic", pattern -> TopicPattern.checked(pattern, chosen)));
      case TINYOS ->
          List.of(
              source.allowing("type", "port", "map").parsed("port", PortName::parse).toString());
      case SERIAL ->
          List.of(
              source
                  .allowing("type", "port", "channels")
                  .parsed("port", PortName::parse)
                  .toString());
      case COMMAND -> SiteSensors.command(source.allowing("type", "command", "channels"));
    };
  }

  private Site.Device device(Table devices, String id) {
    Table device = devices.table(id).allowing("name", "zone", "x", "y", "limits");
    if (!ProxyCore.isName(id) || !id.equals(id.strip())) {
      throw devices.problem(id, "no device can be called '" + id + "'");
    }
    Place place = SiteReader.place(device);
    String name = device.has("name") ? SiteReader.name(device, "name", device.text("name")) : id;
    limits.add(device, name, place, channels);
    return new Site.Device(id, name, place);
  }
}
