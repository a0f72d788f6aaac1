package org.motewatch.site.provision;

import java.text.Normalizer;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.motewatch.agent.source.SourceSpec;
import org.motewatch.gateway.daemon.OutletConfig;
import org.motewatch.profiles.Section;
import org.motewatch.site.file.Site;

/** What the site's proxies add to their own files, to their relays', and to the gateway's. */
final class ProxyKeys {
  private static final Pattern ACCENTS = Pattern.compile("\\p{M}");
  private static final Pattern BETWEEN_WORDS = Pattern.compile("[^a-z0-9]+");

  private record Block(String name, Site.Proxy proxy, int first) {}

  private final Site site;

  /** By the proxy's number, so the oldest first. */
  private final SortedMap<Integer, Block> blocks = new TreeMap<>();

  ProxyKeys(Site site, Map<String, Integer> numbers, Function<String, Integer> firstDevice) {
    this.site = site;
    for (Site.Node node : site.nodes()) {
      node.proxy()
          .ifPresent(
              proxy ->
                  blocks.put(
                      numbers.getOrDefault(node.name(), 0),
                      new Block(node.name(), proxy, firstDevice.apply(node.name()))));
    }
  }

  /** Whoever may speak for a proxy may speak for its devices. */
  Stream<Integer> spokenFor(int node) {
    Block block = blocks.get(node);
    return block == null
        ? Stream.of(node)
        : Stream.concat(
            Stream.of(node),
            IntStream.range(block.first(), block.first() + block.proxy().mostDevices()).boxed());
  }

  /** The gateway's keys. */
  void addTo(Map<String, String> keys) {
    blocks.forEach(
        (number, block) -> {
          String prefix = "proxy." + blocks.headMap(number).size() + ".";
          keys.put(prefix + "number", Integer.toString(number));
          keys.put(prefix + "name", block.name());
          keys.put(prefix + "first", Integer.toString(block.first()));
          keys.put(prefix + "count", Integer.toString(block.proxy().mostDevices()));
          keys.put(prefix + "separate-rooms", Boolean.toString(block.proxy().separateRooms()));
          List<Site.Device> devices = block.proxy().devices();
          for (int i = 0; i < devices.size(); i++) {
            NodeKeys.putMember(
                keys, prefix + "device." + i + ".", devices.get(i).name(), devices.get(i).place());
          }
        });
  }

  /** A node's keys, if it is a proxy. */
  void addTo(Map<String, String> keys, int node) {
    Block block = blocks.get(node);
    if (block == null) {
      return;
    }
    Site.Proxy proxy = block.proxy();
    keys.putAll(proxy.sourceKeys());
    keys.put("first-device", Integer.toString(block.first()));
    keys.put("most-devices", Integer.toString(proxy.mostDevices()));
    keys.putAll(
        Section.ofTexts(
            "exclude", Stream.concat(proxy.excluded().stream(), ownEntities(proxy)).toList()));
    for (int i = 0; i < proxy.devices().size(); i++) {
      Site.Device device = proxy.devices().get(i);
      keys.put("device." + i + ".id", device.id());
      keys.put("device." + i + ".name", device.name());
      NodeKeys.putLimits(
          keys,
          "device." + i + ".",
          site.limits().ofDevice(block.name(), device.name(), device.place().zone()),
          proxy.channels()::contains);
    }
  }

  /**
   * Home Assistant names the gateway's sensors after the site and a node or zone, and streams them
   * back.
   */
  private Stream<String> ownEntities(Site.Proxy proxy) {
    if (!proxy.sourceKeys().containsValue(SourceSpec.Sort.STATESTREAM.toString())
        || !site.gateway().outletKeys().containsKey(OutletConfig.PREFIX + "mqtt.discovery")) {
      return Stream.empty();
    }
    return Stream.concat(
            site.nodes().stream().flatMap(node -> Stream.of(node.name(), node.place().zone())),
            blocks.values().stream()
                .flatMap(block -> block.proxy().devices().stream())
                .map(device -> device.place().zone()))
        .filter(name -> !name.isEmpty())
        .map(name -> slug(site.gateway().site() + " " + name))
        .distinct()
        .flatMap(entity -> Stream.of(entity, entity + "_*", "*_" + entity));
  }

  private static String slug(String name) {
    String plain = ACCENTS.matcher(Normalizer.normalize(name, Normalizer.Form.NFD)).replaceAll("");
    return BETWEEN_WORDS.matcher(plain.toLowerCase(Locale.ROOT)).replaceAll("_");
  }
}
