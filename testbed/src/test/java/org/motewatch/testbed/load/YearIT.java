package org.motewatch.testbed.load;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;
import static org.motewatch.protocol.time.Micros.DAY;
import static org.motewatch.protocol.time.Micros.HOUR;
import static org.motewatch.protocol.time.Micros.MINUTE;

import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.lang.management.MemoryType;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Isolated;
import org.motewatch.agent.core.NodeConfig;
import org.motewatch.agent.core.NodeCore;
import org.motewatch.agent.core.NodeOutput;
import org.motewatch.agent.core.relay.WriteRequest;
import org.motewatch.agent.daemon.AgentConfig;
import org.motewatch.agent.daemon.DiskOutbox;
import org.motewatch.gateway.alert.Herald;
import org.motewatch.gateway.daemon.DurableCore;
import org.motewatch.gateway.store.Changes;
import org.motewatch.gateway.store.Database;
import org.motewatch.gateway.store.Store;
import org.motewatch.profiles.port.Ports;
import org.motewatch.profiles.station.StationFile;
import org.motewatch.site.provision.Provision;
import org.motewatch.testbed.generate.Greenhouse;

/** Real cores on real outboxes and a real database, for a year of simulated time. */
@Isolated
class YearIT {
  private static final long START = Greenhouse.START;
  private static final long PERIOD = 10 * MINUTE;
  private static final int NODES = 3;

  @TempDir Path folder;
  private final List<Node> nodes = new ArrayList<>();
  private final Random random = new Random(1);
  private LoadSite site;
  private Database db;
  private DurableCore gateway;
  private Herald herald;
  private long now = START;

  private record Use(long heap, long openFiles, long database, long outboxes, long ranges) {}

  @Test
  void memoryOpenFilesAndDiskStayFlat() throws IOException {
    site =
        LoadSite.provision(
            folder,
            NODES,
            "period = '10min'",
            "heartbeat = '4h'",
            "limits = 'temperature<2'",
            "gateway.retention_days = 28",
            "webhooks.never_asked.url = 'http://127.0.0.1:" + Ports.free(0) + "'");
    db = Database.create(site.config().database());
    gateway =
        new DurableCore(
            site.config(),
            new Store(db),
            now,
            (port, link, frame) -> nodes.get(link - 1).inbox.add(frame),
            news -> {});
    herald = site.config().herald(db);
    while (nodes.size() < NODES) {
      nodes.add(new Node(nodes.size() + 1));
    }

    Use spring = useAfter(12);
    Use yearsEnd = useAfter(53);
    System.out.println(spring + "\n" + yearsEnd);

    assertThat(db.list("SELECT DISTINCT kind FROM incidents", row -> row.getString(1)))
        .contains("limit", "spike", "silent");
    assertThat(yearsEnd.ranges())
        .isGreaterThan(1000)
        .isCloseTo(spring.ranges(), withinPercentage(10));
    assertThat(yearsEnd.database()).isCloseTo(spring.database(), withinPercentage(15));
    assertThat(yearsEnd.outboxes()).isLessThan(1000);
    assertThat(yearsEnd.openFiles()).isLessThanOrEqualTo(spring.openFiles());
    assertThat(yearsEnd.heap()).isLessThan(spring.heap() + 200_000);
  }

  @AfterEach
  void close() throws IOException {
    for (Node node : nodes) {
      node.disk.close();
    }
    db.close();
  }

  /** Each week has a frost, a spike, a reboot, and a day in which one node is cut off. */
  private Use useAfter(int weeks) throws IOException {
    for (; now < START + 7 * DAY * weeks; now += PERIOD / 4) {
      long inWeek = (now - START) % (7 * DAY);
      double weather = 20 + 4 * Math.sin(2 * Math.PI * (double) now / (double) DAY);
      if (inWeek == 5 * DAY) {
        nodes.get(0).disk.close();
        nodes.set(0, new Node(1));
      }
      gateway.advance(now);
      for (Node node : nodes) {
        boolean frost = node.number == 1 && inWeek / HOUR == 30;
        boolean spike = node.number == 2 && inWeek == 2 * DAY;
        node.isCutOff = node.number == 3 && inWeek / DAY == 3;
        node.step(frost ? 1 : spike ? 45 : weather + 0.05 * random.nextGaussian());
      }
      Changes stored = gateway.commit(true);
      if (!stored.isEmpty()) {
        herald.tell(now);
      }
      gateway.tidyAfter(stored);
    }
    return use();
  }

  private Use use() throws IOException {
    long outboxes = 0;
    for (Node node : nodes) {
      outboxes += Files.size(node.outbox);
    }
    long ranges = db.number("SELECT count(*) FROM bands");
    long database = Files.size(site.config().database());
    try (Stream<Path> open = Files.list(Path.of("/proc/self/fd"))) {
      long files = open.count();
      System.gc();
      long heap =
          ManagementFactory.getMemoryPoolMXBeans().stream()
              .filter(pool -> pool.getType() == MemoryType.HEAP)
              .mapToLong(pool -> pool.getCollectionUsage().getUsed())
              .sum();
      return new Use(heap, files, database, outboxes, ranges);
    }
  }

  /** One boot. */
  private final class Node implements NodeOutput {
    final int number;
    final Path outbox;
    final DiskOutbox disk;
    final Deque<byte[]> inbox = new ArrayDeque<>();
    boolean isCutOff;
    private final long bootTime = now;
    private final Deque<WriteRequest> writes = new ArrayDeque<>();
    private final NodeCore core;

    Node(int number) throws IOException {
      this.number = number;
      this.outbox = folder.resolve("outbox " + number);
      this.disk = new DiskOutbox(outbox, random);
      NodeConfig config =
          AgentConfig.of(
                  StationFile.read(Provision.nodeFile(site.folder(), Integer.toString(number))))
              .core();
      this.core = new NodeCore(config, disk.boot(), disk.kept(), random, this);
    }

    void step(double reading) throws IOException {
      long tick = now - bootTime;
      while (!inbox.isEmpty()) {
        core.receive(inbox.remove(), Math.max(0, tick - PERIOD / 4));
      }
      if (tick % PERIOD == 0) {
        core.sample(tick, new double[] {reading});
      }
      core.advance(tick);
      for (WriteRequest request; (request = writes.poll()) != null; ) {
        disk.write(request.added(), request.erased());
        core.written(request, tick);
      }
    }

    @Override
    public void transmit(int link, byte[] frame) {
      if (!isCutOff) {
        gateway.receive(0, frame);
      }
    }

    @Override
    public void write(WriteRequest request) {
      writes.add(request);
    }
  }
}
