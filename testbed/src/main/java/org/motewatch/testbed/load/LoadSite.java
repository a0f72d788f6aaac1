package org.motewatch.testbed.load;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import org.motewatch.gateway.daemon.GatewayConfig;
import org.motewatch.profiles.port.Ports;
import org.motewatch.profiles.station.StateFolder;
import org.motewatch.protocol.time.Windows;
import org.motewatch.site.file.SiteReader;
import org.motewatch.site.provision.Provision;

/** A site of nodes 1, 2 and so on, in a grid, each with a link of its own over loopback TCP. */
public record LoadSite(Path folder, GatewayConfig config) {
  private static final int NODES_A_ZONE = 250;

  /** The first so many can be run as real agents too. */
  private static final int NODES_WITH_FILES = 3;

  /** Provisions it in {@code folder}. The settings are further keys of its site file. */
  public static LoadSite provision(Path folder, int nodes, String... settings) throws IOException {
    StringBuilder text = new StringBuilder(String.join("\n", settings));
    text.append("\nhttp.port = " + Ports.free(0));
    text.append(
        "\nradios.lan = { profile = 'tcp', host = '127.0.0.1', port = " + Ports.free(0) + " }\n");
    int columns = (int) Math.ceil(Math.sqrt(nodes));
    Random random = new Random(1);
    for (int node = 1; node <= nodes; node++) {
      text.append(
          String.format(
              Locale.ROOT,
              "nodes.%d = { x = %d, y = %d, zone = 'hall %d', sensors = [{ type = 'hwmon', channel = 'temperature', path = '../../temp1' }] }\n",
              node,
              node % columns * 10 + random.nextInt(4),
              node / columns * 10 + random.nextInt(4),
              (node - 1) / NODES_A_ZONE));
    }
    Path file = Files.writeString(Files.createDirectories(folder).resolve("site.toml"), text);
    Path config = folder.resolve("config");
    Provision.run(
        SiteReader.read(file),
        config,
        List.of(),
        name -> Integer.parseInt(name) <= NODES_WITH_FILES);
    LoadSite site = new LoadSite(config, GatewayConfig.read(Provision.gatewayFile(config)));
    StateFolder.createPrivately(site.config.station().state());
    return site;
  }

  public Path gatewayFile() {
    return Provision.gatewayFile(folder);
  }

  /** What a real agent of this site reads, in thousandths of a degree. */
  public Path sensorFile() {
    return folder.resolveSibling("temp1_input");
  }

  public Windows windows() {
    return config.plan().windows();
  }

  public int nodePort() {
    return config.station().radios().get(0).port().number();
  }

  public int httpPort() {
    return config.outlets().web().port();
  }

  /** One for each node, in their order, which booted at this time and has described itself. */
  public List<StandIn> standIns(long bootTime) {
    return config.station().radios().get(0).links().children().stream()
        .map(link -> new StandIn(link, config, bootTime))
        .toList();
  }
}
