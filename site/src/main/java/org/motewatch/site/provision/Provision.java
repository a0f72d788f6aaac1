package org.motewatch.site.provision;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.security.SecureRandom;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import org.motewatch.gateway.daemon.GatewayConfig;
import org.motewatch.gateway.web.WebConfig;
import org.motewatch.profiles.InputException;
import org.motewatch.profiles.Section;
import org.motewatch.profiles.station.StateFolder;
import org.motewatch.protocol.seal.Secret;
import org.motewatch.site.file.Site;
import org.motewatch.site.route.Network;

/** Writes a site's configuration into a folder. Running it again changes only what it must. */
public final class Provision {
  private static final String HEADING =
      "# Made by 'motewatch provision'. It holds keys. Change the site file, and not this one.\n";

  /**
   * The files that were written, in the order in which to put them to use; those removed; and a few
   * labelled lines for a person.
   */
  public record Result(
      List<Path> written, List<Path> removed, List<Map.Entry<String, String>> facts) {}

  private Provision() {}

  public static Path gatewayFile(Path folder) {
    return folder.resolve("gateway.properties");
  }

  public static Path tokenFile(Path folder) {
    return folder.resolve("token");
  }

  public static Path nodeFile(Path folder, String node) {
    try {
      return folder.resolve("nodes").resolve(node + ".properties");
    } catch (InvalidPathException e) {
      throw new InputException(
          "this locale cannot name a file after '" + node + "'; run with LANG=C.UTF-8");
    }
  }

  /** The nodes in {@code rekey} get new keys on all their links. */
  public static Result run(Site site, Path folder, List<String> rekey) throws IOException {
    return run(site, folder, rekey, any -> true);
  }

  /** Writes the files of only some nodes, as a benchmark of thousands needs. */
  public static Result run(Site site, Path folder, List<String> rekey, Predicate<String> withFile)
      throws IOException {
    Path keyFile = folder.resolve("keys.properties");
    if (!Files.exists(keyFile) && Files.exists(gatewayFile(folder))) {
      throw new InputException(
          keyFile
              + " is missing, so every key would change; put it back, or provision into a new folder");
    }
    KeyFile keys = new KeyFile(keyFile, new SecureRandom());
    List<String> earlierNodes = keys.earlierNodes();
    Map<String, Integer> numbers = new LinkedHashMap<>();
    site.nodes().forEach(node -> numbers.put(node.name(), keys.numberOf(node.name())));
    for (String name : rekey) {
      Integer number = numbers.get(name);
      if (number == null) {
        throw new InputException("--rekey names '" + name + "', which is not a node of the site");
      }
      keys.rekey(number);
    }
    numbers.keySet().forEach(name -> nodeFile(folder, name));
    Network network = new Network(SiteRoutes.plan(site, numbers), keys, keys.held());
    numbers
        .values()
        .forEach(node -> keys.noteFormerlyRouted(node, network.formerlyRoutedThrough(node)));
    StationFiles files = new StationFiles(site, network, numbers, keys::firstDeviceOf);
    try {
      StateFolder.createPrivately(folder);
      StateFolder.createPrivately(folder.resolve("nodes"));
    } catch (IOException e) {
      throw InputException.unwritable(folder, e);
    }
    Map<String, String> gateway = files.gateway(keys.siteId(), token(tokenFile(folder)));
    keys.save();
    List<Path> written = new ArrayList<>();
    writeIfChanged(gatewayFile(folder), gateway, written);
    // A station with its old file refuses the records of a node that only now routes through it.
    Comparator<Site.Node> orderOfCopying =
        Comparator.comparing(node -> numbers.getOrDefault(node.name(), 0), network.parentsFirst());
    for (Site.Node node : site.nodes().stream().sorted(orderOfCopying).toList()) {
      if (withFile.test(node.name())) {
        writeIfChanged(nodeFile(folder, node.name()), files.node(node), written);
      }
    }
    List<Path> removed = new ArrayList<>();
    for (String name : earlierNodes) {
      if (!numbers.containsKey(name) && Files.deleteIfExists(nodeFile(folder, name))) {
        removed.add(nodeFile(folder, name));
      }
    }
    List<Map.Entry<String, String>> facts = new ArrayList<>(PlanFacts.of(site, network, numbers));
    WebConfig web = GatewayConfig.of(gatewayFile(folder), gateway).outlets().web();
    facts.add(
        Map.entry(
            "Dashboard",
            web.url() + (web.isPrivate() ? "" : " with the token in " + tokenFile(folder))));
    return new Result(written, removed, facts);
  }

  /**
   * In a file of its own, which Prometheus can read as it is. Without the file there is a new one.
   */
  private static Secret token(Path file) throws IOException {
    if (!Files.exists(file)) {
      StateFolder.replace(
          file, (Secret.random(new SecureRandom()).reveal() + "\n").getBytes(UTF_8));
    }
    return new Section(file + ": the ", Map.of("token", Files.readString(file).strip()))
        .secret("token");
  }

  private static void writeIfChanged(Path file, Map<String, String> keys, List<Path> written)
      throws IOException {
    byte[] content = (HEADING + Section.format(keys)).getBytes(UTF_8);
    if (!Files.exists(file) || !Arrays.equals(Files.readAllBytes(file), content)) {
      StateFolder.replace(file, content);
      written.add(file);
    }
  }
}
