package org.motewatch.profiles.port;

import static org.motewatch.protocol.time.Micros.NEVER;
import static org.motewatch.protocol.time.Micros.SECOND;

import java.io.Closeable;
import java.io.IOException;
import java.util.Map;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;
import org.motewatch.profiles.InputException;
import org.motewatch.profiles.bridge.Address;
import org.motewatch.profiles.bridge.Bridge;
import org.motewatch.profiles.model.RadioProfile;
import org.motewatch.profiles.trace.TraceWriter;

/**
 * A radio behind a port that is kept open, whatever happens to it. One thread reads and runs the
 * bridge; another writes, since a write may block for good.
 */
public final class Radio implements Closeable {
  private static final int MOST_WAITING = 64;
  private static final long FIRST_PAUSE_MILLIS = 100;
  private static final long LONGEST_PAUSE_MILLIS = 5_000;
  private static final long LONGEST_WRITE = 5 * SECOND;

  /** A TCP peer that vanished never says so. */
  private static final long LONGEST_UNANSWERED = 30 * SECOND;

  /** Told of each frame, on the reading thread. It must not block. */
  public interface Listener {
    void received(Address source, byte[] frame);

    /** A TinyOS message of some other program. */
    default void overheard(int source, int type, byte[] payload) {}
  }

  private final PortName port;
  private final RadioProfile profile;
  private final int station;
  private final Listener listener;
  private final TraceWriter trace;
  private final Trouble trouble;
  private final Thread reader;
  private final BlockingQueue<Map.Entry<Address, byte[]>> waiting =
      new ArrayBlockingQueue<>(MOST_WAITING);
  private final Semaphore wanted = new Semaphore(0);
  private final AtomicLong junkBytes = new AtomicLong();
  private volatile @Nullable Conversation conversation;
  private volatile boolean closed;

  public Radio(
      PortName port, RadioProfile profile, int station, TraceWriter trace, Listener listener) {
    if (profile.needsRegion() && profile.lora() != null) {
      throw new InputException(
          "the radio '" + profile.name() + "' may not send until it has a region");
    }
    this.port = port;
    this.profile = profile;
    this.station = station;
    this.listener = listener;
    this.trace = trace;
    this.trouble = new Trouble("radio on " + port);
    this.reader = Daemons.thread("radio " + port, this::keepOpen);
  }

  public Radio start() {
    reader.start();
    return this;
  }

  /** Never blocks. A frame that cannot go soon is dropped, as the air might have done. */
  public void send(Address to, byte[] frame) {
    while (!waiting.offer(Map.entry(to, frame))) {
      waiting.poll();
    }
    Conversation current = conversation;
    if (current != null) {
      current.pump();
    } else if (wanted.availablePermits() == 0) {
      wanted.release();
    }
  }

  /** Whether the port is open and the radio set up. */
  public boolean isUp() {
    Conversation current = conversation;
    return current != null && current.up;
  }

  /** Why it is not up; empty if that is not known. */
  public String problem() {
    return trouble.problem();
  }

  public long junkBytes() {
    return junkBytes.get();
  }

  @Override
  public void close() {
    closed = true;
    reader.interrupt();
    Conversation current = conversation;
    if (current != null && port.sort() == PortName.Sort.TCP) {
      current.line.close();
    }
    Daemons.join(reader);
  }

  private void keepOpen() throws InterruptedException {
    long pause = FIRST_PAUSE_MILLIS;
    while (!closed) {
      // The gateway drops idle strangers, so a connection is made only for something to send.
      while (port.sort() == PortName.Sort.TCP && waiting.isEmpty()) {
        wanted.acquire();
      }
      long opened = Daemons.micros();
      try (Line line = port.open(profile.baud())) {
        new Conversation(line).run();
      } catch (IOException e) {
        if (!closed) {
          trouble.report(String.valueOf(e.getMessage()));
        }
      }
      waiting.clear();
      pause =
          Daemons.micros() - opened > 2 * LONGEST_WRITE
              ? FIRST_PAUSE_MILLIS
              : Math.min(2 * pause, LONGEST_PAUSE_MILLIS);
      Thread.sleep(port.sort() == PortName.Sort.TCP ? FIRST_PAUSE_MILLIS : pause);
    }
  }

  /** One stretch of an open port. Its lock guards the bridge. */
  private final class Conversation implements Bridge.Host {
    private final Line line;
    private final Bridge bridge;
    private final BlockingQueue<byte[]> writes = new LinkedBlockingQueue<>();
    private volatile long writingSince = NEVER;
    private volatile String failure = "";
    private volatile boolean up;
    private long unansweredSince = NEVER;

    Conversation(Line line) {
      this.line = line;
      this.bridge = Bridge.of(profile, station, port.sort() == PortName.Sort.SF, this);
    }

    void run() throws IOException {
      Thread writer = Daemons.thread("writer " + port, this::keepWriting);
      writer.start();
      try {
        synchronized (this) {
          bridge.open(Daemons.micros());
        }
        conversation = this;
        byte[] buffer = new byte[512];
        pump();
        // A connection has no radio to set up or to watch, so once it is quiet nothing is due.
        for (boolean idle = false; !closed && failure.isEmpty(); ) {
          int count = idle ? line.readPatiently(buffer) : line.read(buffer);
          take(buffer, count);
          idle = count == 0 && port.sort() == PortName.Sort.TCP;
        }
        if (!closed) {
          throw new IOException(failure);
        }
      } finally {
        conversation = null;
        writer.interrupt();
      }
    }

    synchronized void pump() {
      Map.Entry<Address, byte[]> next;
      while (failure.isEmpty()
          && bridge.isReady()
          && writes.size() < MOST_WAITING
          && (next = waiting.poll()) != null) {
        unansweredSince = Math.min(unansweredSince, Daemons.micros());
        bridge.send(next.getKey(), next.getValue(), Daemons.micros());
      }
    }

    @Override
    public void write(byte[] bytes) {
      trace.add(true, bytes, bytes.length);
      writes.add(bytes);
    }

    @Override
    public void received(Address source, byte[] frame) {
      unansweredSince = NEVER;
      trouble.clear();
      listener.received(source, frame);
    }

    @Override
    public void overheard(int source, int type, byte[] payload) {
      listener.overheard(source, type, payload);
    }

    @Override
    public void failed(String why) {
      failure = why;
    }

    private synchronized void take(byte[] buffer, int count) {
      long now = Daemons.micros();
      long junkBefore = bridge.junkBytes();
      trace.add(false, buffer, count);
      bridge.feed(buffer, count, now);
      bridge.poll(now, count == 0);
      junkBytes.addAndGet(bridge.junkBytes() - junkBefore);
      if (now - LONGEST_WRITE > writingSince) {
        failed("it has stopped taking bytes");
      } else if (port.sort() == PortName.Sort.TCP && now - LONGEST_UNANSWERED > unansweredSince) {
        failed("the gateway does not answer; does it have this node's key?");
      } else if (!up && failure.isEmpty() && bridge.isReady()) {
        up = true;
        if (port.sort() != PortName.Sort.TCP) {
          trouble.clear();
        }
      }
      pump();
    }

    private void keepWriting() throws InterruptedException {
      try {
        while (!closed) {
          byte[] bytes = writes.take();
          writingSince = Daemons.micros();
          line.write(bytes);
          writingSince = NEVER;
        }
      } catch (IOException e) {
        failed(String.valueOf(e.getMessage()));
      }
    }
  }
}
