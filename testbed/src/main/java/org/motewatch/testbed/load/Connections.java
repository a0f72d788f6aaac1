package org.motewatch.testbed.load;

import static org.motewatch.protocol.time.Micros.MILLISECOND;
import static org.motewatch.protocol.time.Micros.MINUTE;

import java.io.Closeable;
import java.io.EOFException;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.ByteBuffer;
import java.nio.channels.SelectionKey;
import java.nio.channels.Selector;
import java.nio.channels.SocketChannel;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import org.motewatch.profiles.framing.Deframer;
import org.motewatch.profiles.framing.Framing;
import org.motewatch.profiles.framing.LengthFraming;
import org.motewatch.profiles.port.Daemons;
import org.motewatch.protocol.wire.WireWriter;

/** A TCP connection to the gateway for each of many nodes, all served by the caller's thread. */
public final class Connections implements Closeable {
  private static final Framing FRAMING = new LengthFraming(2);
  private static final long RETRIES_EVERY = 50 * MILLISECOND;
  private static final long PATIENCE = 5 * MINUTE;

  /** So that the gateway's queue of new connections does not overflow. */
  private static final int CONNECTS_AT_ONCE = 500;

  private final InetSocketAddress gateway;
  private final Selector selector = Selector.open();
  private final Map<StandIn, Connection> connections = new LinkedHashMap<>();
  private final ByteBuffer incoming = ByteBuffer.allocate(4096);
  private final long started = Daemons.micros();
  private Consumer<StandIn> whenDone = node -> {};
  private long retryAt;

  /** Returns when all have shaken hands, and delivered what they held. */
  public Connections(int port, List<StandIn> nodes) throws IOException {
    this.gateway = new InetSocketAddress(InetAddress.getLoopbackAddress(), port);
    for (StandIn node : nodes) {
      node.rejoin();
      connections.put(node, new Connection(node));
      if (connections.size() % CONNECTS_AT_ONCE == 0) {
        drain(whenDone);
      }
    }
    drain(whenDone);
  }

  /** Sends what the node has to send, now. */
  public void send(StandIn node) throws IOException {
    Objects.requireNonNull(connections.get(node)).send();
  }

  /**
   * Until all is acknowledged. A node that is done is handed to {@code more}, which may add to it.
   */
  public void drain(Consumer<StandIn> more) throws IOException {
    whenDone = more;

    long giveUp = now() + PATIENCE;
    List<StandIn> waiting = new ArrayList<>(connections.keySet());
    waiting.stream().filter(StandIn::isDone).forEach(more);
    sendAll();
    while (!waiting.isEmpty()) {
      if (waiting.get(waiting.size() - 1).isDone()) {
        waiting.remove(waiting.size() - 1);
      } else if (now() < giveUp) {
        serve(RETRIES_EVERY);
      } else {
        throw new IOException("the gateway does not acknowledge");
      }
    }
    whenDone = node -> {};
  }

  /** Takes the gateway's answers, waiting at most so long for one, and sends what is due. */
  public void serve(long patience) throws IOException {
    // Real nodes read their answers side by side, so none may count a miss while one lies unread.
    if (selector.selectNow() == 0) {
      if (now() >= retryAt) {
        sendAll();
      }
      selector.select(Math.max(1, patience / MILLISECOND));
    }
    for (SelectionKey key : selector.selectedKeys()) {
      ((Connection) key.attachment()).receive();
    }
    selector.selectedKeys().clear();
  }

  @Override
  public void close() throws IOException {
    for (SelectionKey key : selector.keys()) {
      key.channel().close();
    }
    selector.close();
  }

  private void sendAll() throws IOException {
    for (Connection connection : connections.values()) {
      connection.send();
    }
    retryAt = now() + RETRIES_EVERY;
  }

  private long now() {
    return Daemons.micros() - started;
  }

  private final class Connection {
    private final StandIn node;
    private final SocketChannel socket;
    private final Deframer deframer;

    Connection(StandIn node) throws IOException {
      this.node = node;
      this.deframer = new Deframer(FRAMING, frame -> node.receive(frame, now()));
      this.socket = SocketChannel.open(gateway);
      socket.socket().setTcpNoDelay(true);
      socket.configureBlocking(false).register(selector, SelectionKey.OP_READ, this);
    }

    void receive() throws IOException {
      int count = socket.read(incoming.clear());
      if (count < 0) {
        throw new EOFException("the gateway has closed the connection of node " + node.name());
      }
      boolean wasDone = node.isDone();
      deframer.feed(incoming.array(), count);
      if (!wasDone && node.isDone()) {
        whenDone.accept(node);
      }
      send();
    }

    void send() throws IOException {
      if (node.wakeAt() <= now()) {
        WireWriter out = new WireWriter();
        node.send(now()).forEach(frame -> out.bytes(FRAMING.wrap(frame)));
        for (ByteBuffer bytes = ByteBuffer.wrap(out.toBytes()); bytes.hasRemaining(); ) {
          socket.write(bytes);
        }
      }
    }
  }
}
