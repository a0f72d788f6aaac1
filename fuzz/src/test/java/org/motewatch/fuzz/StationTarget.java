package org.motewatch.fuzz;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.motewatch.agent.core.NodeConfig;
import org.motewatch.agent.core.NodeCore;
import org.motewatch.agent.core.NodeOutput;
import org.motewatch.agent.core.relay.WriteRequest;
import org.motewatch.agent.daemon.AgentConfig;
import org.motewatch.gateway.core.GatewayCore;
import org.motewatch.gateway.core.GatewayOutput;
import org.motewatch.gateway.core.StoreRequest;
import org.motewatch.gateway.core.news.News;
import org.motewatch.gateway.daemon.GatewayConfig;
import org.motewatch.profiles.Section;
import org.motewatch.profiles.station.StationFile;
import org.motewatch.site.provision.SiteTarget;

/** A station's file with its profiles, up to a core that has started. Nothing in it is opened. */
public record StationTarget(SiteTarget sites) implements Target {
  private static final Path UNREAD = Path.of("station.properties");

  /** Neither sends nor keeps anything. */
  private static final class Nowhere implements NodeOutput, GatewayOutput {
    @Override
    public void transmit(int link, byte[] frame) {}

    @Override
    public void transmit(int port, int link, byte[] frame) {}

    @Override
    public void write(WriteRequest request) {}

    @Override
    public void store(StoreRequest request) {}

    @Override
    public void publish(News news) {}
  }

  @Override
  public List<byte[]> seeds() throws IOException {
    return Target.texts(sites.stationFiles().stream().distinct().toList());
  }

  @Override
  public void parse(byte[] input) {
    read(new String(input, UTF_8));
  }

  public static void read(String text) {
    Map<String, String> keys = Section.parse(text, UNREAD.toString());
    if (!keys.containsKey("site")) {
      NodeConfig node = AgentConfig.of(StationFile.of(UNREAD, keys)).core();
      new NodeCore(node, 0, List.of(), new Random(1), new Nowhere()).stop(0);
      return;
    }
    GatewayConfig gateway = GatewayConfig.of(UNREAD, keys);
    List<GatewayCore.Port> ports =
        gateway.station().radios().stream()
            .map(
                radio ->
                    new GatewayCore.Port(radio.links(), gateway.station().medium(radio.radio())))
            .toList();
    GatewayCore core =
        new GatewayCore(gateway.plan(), ports, new Random(1), new Nowhere(), Records.START);
    core.advance(core.wakeAt());
  }
}
