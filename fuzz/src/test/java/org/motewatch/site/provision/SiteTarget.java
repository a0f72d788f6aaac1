package org.motewatch.site.provision;

import java.io.IOException;
import java.io.Reader;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.stream.Stream;
import org.motewatch.fuzz.Examples;
import org.motewatch.fuzz.StationTarget;
import org.motewatch.fuzz.Target;
import org.motewatch.profiles.InputException;
import org.motewatch.profiles.Section;
import org.motewatch.protocol.seal.Secret;
import org.motewatch.site.file.Site;
import org.motewatch.site.file.SiteReader;
import org.motewatch.site.route.KeyRing;
import org.motewatch.site.route.Network;
import org.motewatch.site.text.TextFile;
import org.tomlj.Toml;
import org.tomlj.TomlArray;
import org.tomlj.TomlTable;

/** A site file that is accepted must give every station a configuration that is accepted too. */
public record SiteTarget(Path file) implements Target {
  /** Reading a site file opens the files that these name, so an input with one is passed over. */
  private static final Set<String> KEYS_OF_FILES = Set.of("profiles", "rules", "ca");

  @Override
  public List<byte[]> seeds() {
    return Target.texts(examples());
  }

  @Override
  public void parse(byte[] input) throws IOException {
    for (Map<String, String> station : stations(input)) {
      try {
        StationTarget.read(Section.format(station));
      } catch (InputException e) {
        throw new AssertionError("a provisioned file is refused", e);
      }
    }
  }

  /** What provisioning would write for the examples. */
  public List<String> stationFiles() throws IOException {
    List<String> files = new ArrayList<>();
    for (byte[] seed : seeds()) {
      stations(seed).forEach(station -> files.add(Section.format(station)));
    }
    return files;
  }

  private static List<String> examples() {
    String small =
        """
        name = "barn"
        [radios.wire]
        profile = "tcp"
        host = "127.0.0.1"
        [nodes.a]
        zone = "kitchen"
        limits = ["t>30 for 5min"]
        sensors = [{ type = "command", channels = ["t", "h"], command = ["true"] }]
        """;
    List<String> sites =
        new ArrayList<>(
            List.of(
                SiteReader.example(),
                small,
                "scheme = \"pigeonhole\"\nwindow = 4\n"
                    + small
                    + "[tolerances]\nt = 0.5\n[clock]\nstart = 2026-05-04T00:00:00Z\nspeed = 60\n",
                small
                    +
"""
[nodes.proxy]
most_devices = 5
sources = [{ type = "zigbee2mqtt", url = "mqtt://127.0.0.1" }, { type = "tinyos", port = "/dev/null", map = "oscilloscope" }]
devices = { x1 = { name = "cellar", zone = "down", limits = ["temperature<2"] } }
""",
                small + "[http]\nlisten = \"0.0.0.0\"\nport = 80\n[alerts]\nrepeat = \"1h\"\n"));
    Examples.blocks("alerts.md", "toml")
        .forEach(
            outlet ->
                sites.add(
                    small.replace(
                        "[radios",
                        outlet.replaceAll("(?m)^(ca|name|limits) *=.*", "") + "[radios")));
    return sites;
  }

  private List<Map<String, String>> stations(byte[] input) throws IOException {
    if (namesFiles(Toml.parse(textOf(Files.write(file, input))))) {
      return List.of();
    }
    Site site = SiteReader.read(file);
    Map<String, Integer> numbers = new LinkedHashMap<>();
    site.nodes().forEach(node -> numbers.put(node.name(), numbers.size() + 1));
    Random random = new Random(1);
    StationFiles files =
        new StationFiles(
            site,
            new Network(SiteRoutes.plan(site, numbers), KeyRing.fresh(random)),
            numbers,
            proxy -> numbers.size() + 1);
    return Stream.concat(
            Stream.of(files.gateway("0123abcd", Secret.random(random))),
            site.nodes().stream().map(files::node))
        .toList();
  }

  /** Decoded as the site's reader does it. */
  private static String textOf(Path file) {
    StringWriter text = new StringWriter();
    try (Reader in = TextFile.decoded(file)) {
      in.transferTo(text);
    } catch (IOException e) {
      throw InputException.unreadable(file, e);
    }
    return text.toString();
  }

  private static boolean namesFiles(Object value) {
    if (value instanceof TomlTable table) {
      return table.entrySet().stream()
          .anyMatch(
              entry -> KEYS_OF_FILES.contains(entry.getKey()) || namesFiles(entry.getValue()));
    }
    return value instanceof TomlArray array
        && array.toList().stream().anyMatch(SiteTarget::namesFiles);
  }
}
