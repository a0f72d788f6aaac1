package org.motewatch.testbed.field;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Random;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Isolated;
import org.motewatch.profiles.framing.LengthFraming;
import org.motewatch.profiles.port.Daemons;
import org.motewatch.protocol.time.Micros;
import org.motewatch.protocol.wire.WireWriter;
import org.motewatch.testbed.load.Connections;
import org.motewatch.testbed.load.LoadSite;
import org.motewatch.testbed.load.Loopback;
import org.motewatch.testbed.load.StandIn;

/** A real gateway in a small heap, with strangers at both its ports. */
@Timeout(180)
@Isolated
class FloodIT {

  private static final int STRANGERS = 3000;

  @TempDir Path folder;
  @AutoClose private final Kept kept = new Kept();
  private final Random random = new Random(1);
  private LoadSite site;
  private Program gateway;
  private List<StandIn> nodes;
  private Connections connections;

  @BeforeEach
  void startAGatewayWithNodes() throws Exception {
    site = LoadSite.provision(folder, 200, "period = '1s'");
    gateway =
        kept.add(
                new Program(
                    "env",
                    "JAVA_OPTS=-Xmx48m -XX:MaxDirectMemorySize=32m -XX:+ExitOnOutOfMemoryError",
                    "../motewatch",
                    "gateway",
                    site.gatewayFile()))
            .said("the dashboard is at");
    nodes = site.standIns(Micros.of(Instant.now()));
    connections = kept.add(new Connections(site.nodePort(), nodes.subList(1, 20)));
  }

  @Test
  void idleAndSlowConnectionsAtBothPortsKeepNobodyOut() throws Exception {
    byte[] halfARequest = "GET /api/site HTTP/1.1\r\nHost: localhost\r\nX-Slow: ".getBytes(UTF_8);
    byte[] halfAFrame = {3, 0, 1, 2, 3};
    for (int i = 0; i < STRANGERS; i++) {
      write(stranger(site.nodePort()), i % 2 == 0 ? new byte[0] : halfAFrame);
      write(stranger(site.httpPort()), i % 2 == 0 ? new byte[0] : halfARequest);
    }

    assertAllAreServed();
    assertThat(gateway.openFiles()).isLessThan(STRANGERS / 4);
  }

  @Test
  void requestsWhoseAnswersAreNeverReadDoNotPileUp() throws Exception {
    byte[] requests =
        "GET /api/site HTTP/1.1\r\nHost: localhost\r\n\r\nGET / HTTP/1.1\r\nHost: localhost\r\n\r\n"
            .repeat(500)
            .getBytes(UTF_8);
    for (int i = 0; i < 200; i++) {
      write(stranger(site.httpPort()), requests);
      Thread.sleep(20);
    }

    assertAllAreServed();
  }

  @Test
  void aFloodOfBadFramesLeavesTheNodesServed() throws Exception {
    // Each has a true header and a false tag, so the gateway must work to refuse it.
    WireWriter frames = new WireWriter();
    for (int i = 0; i < 24; i++) {
      byte[] frame = new byte[1000];
      random.nextBytes(frame);
      frame[0] = (byte) (0x40 | i % 8 << 3);
      frame[1] = (byte) (1 + i);
      frames.bytes(new LengthFraming(2).wrap(frame));
    }
    AtomicInteger sent = new AtomicInteger();
    Thread flood =
        Daemons.thread(
            "flood",
            () -> {
              while (!Thread.interrupted()) {
                try (Socket socket =
                    new Socket(InetAddress.getLoopbackAddress(), site.nodePort())) {
                  write(socket, frames.toBytes());
                  sent.incrementAndGet();
                } catch (IOException refused) {
                  Thread.sleep(10);
                }
              }
            });
    flood.start();
    try {
      Await.until("the flood is twice the heap", () -> sent.get() > 4000);
      assertAllAreServed();
    } finally {
      flood.interrupt();
      flood.join();
    }

    assertThat(gateway.terminate()).isZero();
    assertThat(new Inspector(site.folder()).rows("SELECT reason FROM refusals"))
        .contains("bad_tag");
  }

  /** A node that was connected, one that comes only now, and the owner at the dashboard. */
  private void assertAllAreServed() throws Exception {
    nodes.get(1).crossLimit(Micros.of(Instant.now()));
    connections.drain(node -> {});
    Files.writeString(site.sensorFile(), "20000\n");
    kept.add(Program.agent(site.folder(), "1")).said("has the gateway's time");

    assertThat(Loopback.get(site.httpPort(), "/api/incidents")).contains("\"limit\"");
    assertThat(gateway.lines())
        .noneMatch(line -> line.matches(".*(Error|Exception).*"))
        .hasSizeLessThan(15);
  }

  private Socket stranger(int port) throws IOException {
    Socket socket = kept.add(new Socket());
    socket.setReceiveBufferSize(1024);
    socket.connect(new InetSocketAddress(InetAddress.getLoopbackAddress(), port));
    return socket;
  }

  private static void write(Socket socket, byte[] bytes) throws IOException {
    socket.getOutputStream().write(bytes);
  }
}
