package org.motewatch.site.provision;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.random.RandomGenerator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.motewatch.profiles.InputException;
import org.motewatch.profiles.Section;
import org.motewatch.profiles.station.StateFolder;
import org.motewatch.protocol.seal.Secret;
import org.motewatch.protocol.wire.RecordCodec;
import org.motewatch.site.file.Site;
import org.motewatch.site.route.Authority;
import org.motewatch.site.route.KeyRing;

/**
 * The site's node numbers and keys, which outlast each run of provision. No number is used twice.
 */
final class KeyFile implements KeyRing {
  private static final String FORMAT = "1";
  private static final Pattern LINK = Pattern.compile("link\\.(\\d{1,5})\\.(\\d{1,5})");
  private static final Pattern FORMER = Pattern.compile("formerly-routed\\.(\\d{1,5})");

  private final Path file;
  private final RandomGenerator random;
  private final Map<String, String> earlier;

  /** Only what this run asks for, so the keys of links that are gone are forgotten. */
  private final Map<String, String> current = new TreeMap<>();

  /** By relay, the nodes for which it could speak after the last run. */
  private final Map<Integer, SortedSet<Integer>> held;

  private int lastNumber;

  KeyFile(Path file, RandomGenerator random) {
    this.file = file;
    this.random = random;
    this.earlier =
        Files.exists(file)
            ? Section.read(file)
            : new TreeMap<>(Map.of("format", FORMAT, "last-number", "0"));
    if (!FORMAT.equals(earlier.get("format"))) {
      throw new InputException(file + " is not a key file that this version reads");
    }
    this.lastNumber =
        section("last-number").whole("last-number", Section.REQUIRED, 0, RecordCodec.MAX_NODE);
    this.held = earlierAuthority().all();
  }

  /** By relay, the nodes whose records its outbox may hold. */
  Map<Integer, SortedSet<Integer>> held() {
    return held;
  }

  /** Keeps for the next run what the links' keys do not show. */
  void noteFormerlyRouted(int relay, List<Integer> nodes) {
    if (!nodes.isEmpty()) {
      current.put(
          "formerly-routed." + relay,
          nodes.stream().map(String::valueOf).collect(Collectors.joining(" ")));
    }
  }

  /** The nodes of the last run. */
  List<String> earlierNodes() {
    return List.copyOf(new Section("", earlier).take("number").keySet());
  }

  int numberOf(String node) {
    return firstOf("number." + node, 1);
  }

  /** The first of a proxy's numbers for devices. It has as many as it could ever need. */
  int firstDeviceOf(String proxy) {
    return firstOf("first-device." + proxy, Site.Proxy.MOST_DEVICES);
  }

  private int firstOf(String key, int count) {
    if (!earlier.containsKey(key)) {
      if (lastNumber + count > RecordCodec.MAX_NODE) {
        throw new InputException(
            "the site has used up its " + RecordCodec.MAX_NODE + " node numbers");
      }
      earlier.put(key, Integer.toString(lastNumber + 1));
      lastNumber += count;
    }
    current.put(key, earlier.getOrDefault(key, ""));
    return section(key).whole(key, Section.REQUIRED, 1, lastNumber);
  }

  /** Eight hex digits that are no secret. */
  String siteId() {
    return current.computeIfAbsent(
        "site-id", key -> earlier.getOrDefault(key, HexFormat.of().toHexDigits(random.nextInt())));
  }

  /** Forgets the keys of all the node's links and broadcasts, and who once routed through it. */
  void rekey(int node) {
    held.remove(node);
    earlier
        .keySet()
        .removeIf(
            key ->
                key.matches(
                    "notice\\." + node + "|link\\." + node + "\\.\\d+|link\\.\\d+\\." + node));
  }

  @Override
  public Secret linkKey(int child, int parent) {
    return secret("link." + child + "." + parent);
  }

  @Override
  public Secret noticeKey(int station) {
    return secret("notice." + station);
  }

  void save() throws IOException {
    current.put("format", FORMAT);
    current.put("last-number", Integer.toString(lastNumber));
    StateFolder.replace(
        file,
        ("# Every key of the site. Keep it safe, and copy it to no board.\n"
                + Section.format(current))
            .getBytes(UTF_8));
  }

  /** The names of the links' keys give the routes of the last run. */
  private Authority earlierAuthority() {
    Map<Integer, List<Integer>> parents = new HashMap<>();
    Map<Integer, List<Integer>> former = new HashMap<>();
    earlier.forEach(
        (key, value) -> {
          Matcher link = LINK.matcher(key);
          Matcher relay = FORMER.matcher(key);
          if (link.matches()) {
            parents
                .computeIfAbsent(Integer.valueOf(link.group(1)), any -> new ArrayList<>())
                .add(Integer.valueOf(link.group(2)));
          } else if (relay.matches()) {
            former.put(Integer.valueOf(relay.group(1)), numbers(key, value));
          }
        });
    return new Authority(parents, former);
  }

  private List<Integer> numbers(String key, String value) {
    try {
      return Stream.of(value.split(" +")).map(Integer::valueOf).toList();
    } catch (NumberFormatException e) {
      throw section(key).problem(key, "must be node numbers with spaces between");
    }
  }

  private Secret secret(String key) {
    current.put(key, earlier.computeIfAbsent(key, any -> Secret.random(random).reveal()));
    return section(key).secret(key);
  }

  private Section section(String key) {
    return new Section(file + ": ", Map.of(key, earlier.getOrDefault(key, "")));
  }
}
