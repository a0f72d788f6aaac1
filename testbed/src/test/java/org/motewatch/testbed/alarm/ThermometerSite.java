package org.motewatch.testbed.alarm;

import static org.motewatch.protocol.time.Micros.NEVER;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Random;
import java.util.TreeMap;
import org.motewatch.agent.core.NodeConfig;
import org.motewatch.agent.core.NodeCore;
import org.motewatch.agent.core.NodeOutput;
import org.motewatch.agent.core.relay.WriteRequest;
import org.motewatch.agent.daemon.AgentConfig;
import org.motewatch.gateway.alert.Herald;
import org.motewatch.gateway.core.news.Kind;
import org.motewatch.gateway.core.news.NodeTrouble;
import org.motewatch.gateway.daemon.DurableCore;
import org.motewatch.gateway.daemon.GatewayConfig;
import org.motewatch.gateway.store.Database;
import org.motewatch.gateway.store.Store;
import org.motewatch.gateway.store.StoredHistory;
import org.motewatch.gateway.views.History;
import org.motewatch.gateway.views.IncidentQuery;
import org.motewatch.gateway.views.IncidentState;
import org.motewatch.gateway.views.Json;
import org.motewatch.profiles.station.StationFile;
import org.motewatch.protocol.link.Parcel;
import org.motewatch.site.file.SiteReader;
import org.motewatch.site.provision.Provision;
import org.motewatch.testbed.generate.Greenhouse;

/**
 * Provisioned thermometers and their gateway, with its database and its queue of alerts, on a
 * simulated clock. Each station takes up the site file only when it is restarted.
 */
final class ThermometerSite implements AutoCloseable {
  /** One board. */
  final class Node implements NodeOutput {
    double temperature = 10;
    boolean cutOff;

    private final String name;
    private final Map<Long, Parcel> disk = new LinkedHashMap<>();
    private NodeConfig config;
    private NodeCore core;
    private long bootTime;
    private long sampleAt;

    private Node(String name) {
      this.name = name;
    }

    /** As after a loss of power. */
    void restart() {
      config = AgentConfig.of(StationFile.read(Provision.nodeFile(folder, name))).core();
      bootTime = now;
      sampleAt = now;
      core = new NodeCore(config, random.nextInt(), List.copyOf(disk.values()), random, this);
      settle();
    }

    @Override
    public void transmit(int link, byte[] frame) {
      if (!cutOff) {
        steps.add(() -> gateway.receive(0, frame));
      }
    }

    @Override
    public void write(WriteRequest request) {
      request.erased().forEach(parcel -> disk.remove(parcel.id()));
      request.added().forEach(parcel -> disk.put(parcel.id(), parcel));
      steps.add(() -> core.written(request, now - bootTime));
    }

    private long wakeAt() {
      return Math.min(sampleAt, bootTime + Math.max(0, Math.min(core.wakeAt(), NEVER / 2)));
    }

    private void advance() {
      if (sampleAt <= now) {
        sampleAt += config.period();
        core.sample(now - bootTime, new double[] {temperature});
      }
      core.advance(now - bootTime);
    }
  }

  private final Path folder;
  private final Random random = new Random(1);
  private final Deque<Runnable> steps = new ArrayDeque<>();
  private final Map<String, Node> nodes = new TreeMap<>();
  private GatewayConfig config;
  private Database db;
  private DurableCore gateway;
  private Herald herald;
  private long now = Greenhouse.START;

  ThermometerSite(Path folder, String keys, String... names) throws IOException {
    this.folder = folder;
    provision(keys, names);
    restartGateway();
    for (String name : names) {
      nodes.put(name, new Node(name));
      node(name).restart();
    }
  }

  /** With these keys at the top of the site file, and a sensor at each node that they give none. */
  void provision(String keys, String... names) throws IOException {
    StringBuilder text =
        new StringBuilder(keys)
            .append(
                "\nradios.lan = { profile = 'tcp', host = '127.0.0.1' }\nwebhooks.phone.url = 'http://127.0.0.1/'\n");
    for (String name : names) {
      if (keys.contains("nodes." + name)) {
        continue;
      }
      text.append("nodes.")
          .append(name)
          .append(".sensors = [{ type = 'w1', channel = 'temperature', path = 'probe' }]\n");
    }
    Provision.run(
        SiteReader.read(Files.writeString(folder.resolve("site.toml"), text)), folder, List.of());
  }

  Node node(String name) {
    return nodes.get(name);
  }

  /** As after a loss of power. */
  void restartGateway() throws IOException {
    close();
    config = GatewayConfig.read(Provision.gatewayFile(folder));
    Files.createDirectories(config.station().state());
    db = Database.create(config.database());
    db.update("PRAGMA synchronous = OFF");
    herald = config.herald(db);
    gateway = new DurableCore(config, new Store(db), now, this::transmit, news -> {});
    settle();
  }

  void backUp() {
    new Store(db).backUp(folder.resolve("backup.db"));
  }

  void restoreBackup() throws IOException {
    close();
    Files.move(folder.resolve("backup.db"), config.database(), StandardCopyOption.REPLACE_EXISTING);
    restartGateway();
  }

  long now() {
    return now;
  }

  void runFor(long duration) {
    for (long end = now + duration; now < end; ) {
      long next =
          Math.min(
              gateway.wakeAt(),
              nodes.values().stream().mapToLong(Node::wakeAt).min().orElseThrow());
      now = Math.max(now, Math.min(end, next));
      gateway.advance(now);
      nodes.values().forEach(Node::advance);
      settle();
    }
  }

  History history() {
    return new StoredHistory(db, config.outline(), () -> OptionalLong.of(now));
  }

  /** Oldest first. */
  List<IncidentState> alarms() {
    List<IncidentState> alarms = new ArrayList<>();
    history().incidents(IncidentQuery.ALL).stream()
        .filter(one -> one.finding().kind() == Kind.LIMIT)
        .forEach(one -> alarms.add(0, one));
    return alarms;
  }

  void acknowledge() {
    alarms().forEach(alarm -> new Store(db).acknowledge(alarm.id(), now));
  }

  /** The alerts of alarms that have been queued, each as its event and its message. */
  List<String> alerts() {
    return db
        .list(
            "SELECT body FROM deliveries WHERE incident IN (SELECT id FROM incidents WHERE kind = 'limit') ORDER BY id",
            row -> Json.parseObject(row.getString(1)))
        .stream()
        .map(alert -> alert.get("event") + ": " + alert.get("message"))
        .toList();
  }

  List<NodeTrouble> troubles() {
    return gateway.troubles();
  }

  @Override
  public void close() {
    Optional.ofNullable(db).ifPresent(Database::close);
    db = null;
  }

  private void transmit(int port, int link, byte[] frame) {
    for (Node node : nodes.values()) {
      if (node.config.links().node() == link && !node.cutOff) {
        steps.add(() -> node.core.receive(frame, now - node.bootTime));
      }
    }
  }

  private void settle() {
    do {
      while (!steps.isEmpty()) {
        steps.remove().run();
      }
      gateway.commit(true);
    } while (!steps.isEmpty());
    herald.tell(now);
  }
}
