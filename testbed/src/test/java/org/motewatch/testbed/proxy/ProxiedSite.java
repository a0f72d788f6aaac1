package org.motewatch.testbed.proxy;

import static org.motewatch.protocol.time.Micros.DAY;
import static org.motewatch.protocol.time.Micros.NEVER;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.motewatch.agent.core.NodeCore;
import org.motewatch.agent.core.NodeOutput;
import org.motewatch.agent.core.proxy.Message;
import org.motewatch.agent.core.proxy.ProxyCore;
import org.motewatch.agent.core.proxy.Seat;
import org.motewatch.agent.core.proxy.Skip;
import org.motewatch.agent.core.relay.WriteRequest;
import org.motewatch.agent.daemon.AgentConfig;
import org.motewatch.agent.source.Source;
import org.motewatch.agent.source.TopicReader;
import org.motewatch.gateway.core.GatewayCore;
import org.motewatch.gateway.core.GatewayOutput;
import org.motewatch.gateway.core.StoreRequest;
import org.motewatch.gateway.core.news.Finding;
import org.motewatch.gateway.core.news.News;
import org.motewatch.gateway.daemon.GatewayConfig;
import org.motewatch.gateway.views.MemoryHistory;
import org.motewatch.profiles.station.StationFile;
import org.motewatch.protocol.link.Parcel;
import org.motewatch.site.file.SiteReader;
import org.motewatch.site.provision.Provision;
import org.motewatch.testbed.generate.Greenhouse;

/** The cores of a provisioned proxy and its gateway, on a perfect link and a simulated clock. */
final class ProxiedSite implements Source.Sink {
  static final long START = Greenhouse.START - DAY;

  final MemoryHistory history = new MemoryHistory();
  final List<News> news = new ArrayList<>();
  final Map<Skip, Long> skips = new EnumMap<>(Skip.class);

  private final Path folder;
  private final int window;
  private final Random random = new Random(1);
  private final Deque<Runnable> steps = new ArrayDeque<>();
  private final Map<Long, Parcel> disk = new LinkedHashMap<>();
  private AgentConfig agent;
  private GatewayCore gateway;
  private NodeCore node;
  private ProxyCore proxy;
  private long now = START;
  private long bootTime;

  /** The text is that of the node {@code hub}, and whatever is to follow it in the site file. */
  ProxiedSite(Path folder, String text) throws IOException {
    this(folder, 5, text);
  }

  ProxiedSite(Path folder, int window, String text) throws IOException {
    this.window = window;
    this.folder = folder;
    start(text, new byte[0], List.of());
  }

  /** Both programs stop, and start again after a pause with this text. */
  void restart(long pause, String text) throws IOException {
    List<Seat> seats = proxy.stop(now - bootTime);
    node.stop(now - bootTime);
    settle();
    now += pause;
    start(text, gateway.snapshot(), seats);
  }

  AgentConfig agent() {
    return agent;
  }

  /** That of the node's first source. */
  TopicReader topicReader(Source.Sink sink) {
    return agent.sources().get(0).topicReader(agent.station().profiles().channels(), sink);
  }

  /** The time counts from {@link #START}. */
  void runUntil(long time) {
    while (true) {
      long wake = Math.min(Math.min(node.wakeAt(), proxy.wakeAt()), NEVER / 2) + bootTime;
      long next = Math.max(now, Math.min(wake, gateway.wakeAt()));
      if (next > START + time) {
        now = Math.max(now, START + time);
        return;
      }
      now = next;
      node.advance(now - bootTime);
      proxy.advance(now - bootTime);
      gateway.advance(now);
      settle();
    }
  }

  @Override
  public void heard(Message message) {
    proxy.hear(message, now - bootTime);
    settle();
  }

  @Override
  public void skipped(Skip why) {
    skips.merge(why, 1L, Long::sum);
  }

  List<Finding> findings() {
    return history.incidents().stream().map(News.Incident::finding).toList();
  }

  /** Their numbers, by the names that the gateway has been told. */
  Map<String, Integer> devices() {
    Map<String, Integer> devices = new TreeMap<>();
    for (News item : news) {
      if (item instanceof News.Device device) {
        devices.values().remove(device.number());
        devices.put(device.name(), device.number());
      }
    }
    devices.remove("");
    return devices;
  }

  /** The middle of each channel's standing range. */
  Map<String, Double> values(String device) {
    return gateway.standingRanges(devices().get(device), now).stream()
        .filter(range -> range.to() == now)
        .collect(
            Collectors.toMap(News.Enclosure::channel, range -> (range.low() + range.high()) / 2));
  }

  private void start(String text, byte[] snapshot, List<Seat> seats) throws IOException {
    String site =
        "name = 'test'\nperiod = '1min'\nwindow = "
            + window
            + "\nradios.lan = { profile = 'tcp', host = '127.0.0.1' }\n[nodes.hub]\n"
            + text;
    Provision.run(
        SiteReader.read(Files.writeString(folder.resolve("site.toml"), site)), folder, List.of());
    GatewayConfig config = GatewayConfig.read(Provision.gatewayFile(folder));
    StationFile.Attachment radio = config.station().radios().get(0);
    agent = AgentConfig.of(StationFile.read(Provision.nodeFile(folder, "hub")));
    gateway =
        new GatewayCore(
            config.plan(),
            List.of(new GatewayCore.Port(radio.links(), radio.radio())),
            random,
            new GatewayShell(),
            now);
    if (snapshot.length > 0) {
      gateway.restore(snapshot);
    }
    bootTime = now;
    node =
        new NodeCore(
            agent.core(), random.nextInt(), List.copyOf(disk.values()), random, new NodeShell());
    proxy = new ProxyCore(node, agent.core(), agent.proxy(), seats, random, this::skipped);
    settle();
  }

  private void settle() {
    while (!steps.isEmpty()) {
      steps.remove().run();
    }
  }

  private final class NodeShell implements NodeOutput {
    @Override
    public void transmit(int link, byte[] frame) {
      steps.add(() -> gateway.receive(0, frame, now));
    }

    @Override
    public void write(WriteRequest request) {
      request.erased().forEach(parcel -> disk.remove(parcel.id()));
      request.added().forEach(parcel -> disk.put(parcel.id(), parcel));
      steps.add(() -> node.written(request, now - bootTime));
    }
  }

  private final class GatewayShell implements GatewayOutput {
    @Override
    public void transmit(int port, int link, byte[] frame) {
      steps.add(() -> node.receive(frame, now - bootTime));
    }

    @Override
    public void store(StoreRequest request) {
      steps.add(() -> gateway.stored(request, now));
    }

    @Override
    public void publish(News item) {
      news.add(item);
      history.accept(item);
    }
  }
}
