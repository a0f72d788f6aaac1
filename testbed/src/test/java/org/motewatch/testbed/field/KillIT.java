package org.motewatch.testbed.field;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Collectors;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Isolated;
import org.motewatch.agent.daemon.DiskOutbox;
import org.motewatch.protocol.link.Parcel;
import org.motewatch.protocol.record.NodeRecord;
import org.motewatch.protocol.record.Origin;
import org.motewatch.protocol.time.Micros;
import org.motewatch.protocol.wire.RecordCodec;
import org.motewatch.protocol.wire.WireFormatException;
import org.motewatch.testbed.load.Connections;
import org.motewatch.testbed.load.LoadSite;
import org.motewatch.testbed.load.StandIn;

/** SIGKILL at any moment. {@code -Dmotewatch.kills=200} is the long run. */
@Isolated
class KillIT {
  private static final int KILLS = Integer.getInteger("motewatch.kills", 8);
  private static final int AGENTS = 2;
  private static final int STAND_INS = 10;

  private final Random random = new Random(1);
  private final List<Program> agents = new ArrayList<>();

  /** What agents had on their disks when they died. */
  private final Set<Origin> keptByAgents = new HashSet<>();

  @TempDir Path folder;
  @AutoClose private final Kept kept = new Kept();
  private LoadSite site;
  private long reports;

  /** They never send a record again once it is acknowledged, so its loss would show. */
  private List<StandIn> standIns;

  @Test
  void noAcknowledgedReportIsLostOrStoredTwice() throws Exception {
    site = LoadSite.provision(folder, AGENTS + STAND_INS, "period = '20ms'", "heartbeat = '160ms'");
    standIns = site.standIns(Micros.of(Instant.now())).subList(AGENTS, AGENTS + STAND_INS);
    Files.writeString(site.sensorFile(), "20000\n");
    while (agents.size() < AGENTS) {
      agents.add(startAgent(agents.size()));
    }

    for (int pair = 0; pair < KILLS / 2; pair++) {
      Program gateway = kept.add(Program.gateway(site.folder()));
      if (pair % 4 == 3) {
        // While it starts and recovers.
        Thread.sleep(random.nextInt(2000));
        killAgent(random.nextInt(AGENTS));
        gateway.kill();
      } else {
        killUnderLoad(gateway.said("has started"));
      }
    }

    // Under load an outbox is nearly always empty, so one agent dies with records for certain.
    Await.until("an agent holds records", () -> !outboxOf(0).isEmpty());
    killAgent(0);

    Program gateway = kept.add(Program.gateway(site.folder())).said("has started");
    new Connections(site.nodePort(), standIns).close();
    for (int agent = 0; agent < AGENTS; agent++) {
      agents.get(agent).said("has the gateway's time");
      int number = agent;
      Await.until("its backlog is in", () -> outboxOf(number).size() < 3);
      assertThat(agents.get(agent).terminate()).isZero();
    }
    assertThat(gateway.terminate()).isZero();

    Inspector database = new Inspector(site.folder());
    int boots = database.assertEveryRecordIsStoredOnce();
    Set<Origin> stored =
        database.records().stream().map(NodeRecord::origin).collect(Collectors.toSet());
    assertThat(keptByAgents).isNotEmpty().allMatch(stored::contains);
    assertThat(stored.stream().filter(origin -> origin.node() > AGENTS).count())
        .isEqualTo(standIns.stream().mapToLong(StandIn::records).sum());
    assertThat(database.rows("SELECT sum(reports) FROM nodes WHERE 0 + name > " + AGENTS))
        .as("the history has each report once too")
        .containsExactly(Long.toString(reports));
    System.out.printf("%d kills, %d boots, %d records%n", KILLS, boots, stored.size());
  }

  /** First an agent, and then the gateway, each while reports are on their way. */
  private void killUnderLoad(Program gateway) throws Exception {
    try (Connections connections = new Connections(site.nodePort(), standIns)) {
      load(connections, random.nextInt(100));
      killAgent(random.nextInt(AGENTS));
      load(connections, random.nextInt(100));
      gateway.kill();
    }
  }

  /** It ends just after a burst, so that the gateway is in the middle of storing it. */
  private void load(Connections connections, int bursts) throws Exception {
    for (int burst = 0; burst <= bursts; burst++) {
      Thread.sleep(10);
      connections.serve(0);
      reports += STAND_INS;
      long window = site.windows().indexAt(Micros.of(Instant.now()));
      for (StandIn node : standIns) {
        node.report(window);
        connections.send(node);
      }
    }
    LockSupport.parkNanos(random.nextInt(3_000_000));
  }

  private void killAgent(int agent) throws Exception {
    agents.get(agent).kill();
    keptByAgents.addAll(outboxOf(agent));
    agents.set(agent, startAgent(agent));
  }

  private Program startAgent(int agent) throws IOException {
    return kept.add(Program.agent(site.folder(), Integer.toString(agent + 1)));
  }

  /** From a copy, since opening an outbox counts a start. */
  private List<Origin> outboxOf(int agent) throws IOException, WireFormatException {
    Path outbox = site.folder().resolve("nodes/" + (agent + 1) + ".state/outbox");
    List<Origin> origins = new ArrayList<>();
    if (Files.exists(outbox)) {
      Path copy = Files.write(folder.resolve("copy"), Files.readAllBytes(outbox));
      try (DiskOutbox disk = new DiskOutbox(copy, new Random(1))) {
        for (Parcel parcel : disk.kept()) {
          origins.add(RecordCodec.decode(parcel.payload()).origin());
        }
      }
    }
    return origins;
  }
}
