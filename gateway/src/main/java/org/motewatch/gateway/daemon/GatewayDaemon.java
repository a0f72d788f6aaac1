package org.motewatch.gateway.daemon;

import static org.motewatch.protocol.time.Micros.HOUR;
import static org.motewatch.protocol.time.Micros.MINUTE;
import static org.motewatch.protocol.time.Micros.NEVER;
import static org.motewatch.protocol.time.Micros.SECOND;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.security.SecureRandom;
import java.sql.SQLException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.motewatch.gateway.core.GatewayCore;
import org.motewatch.gateway.core.GatewayOutput;
import org.motewatch.gateway.core.StoreRequest;
import org.motewatch.gateway.core.judge.Timeline;
import org.motewatch.gateway.core.news.News;
import org.motewatch.gateway.views.Cells;
import org.motewatch.gateway.views.Tally;
import org.motewatch.profiles.bridge.Address;
import org.motewatch.profiles.port.Daemons;
import org.motewatch.profiles.port.PortName;
import org.motewatch.profiles.port.ReturnAddresses;
import org.motewatch.profiles.port.Trouble;
import org.motewatch.profiles.station.Inbox;
import org.motewatch.profiles.station.RefusalLog;
import org.motewatch.profiles.station.Service;
import org.motewatch.profiles.station.StationFile;
import org.motewatch.profiles.trace.TraceWriter;
import org.motewatch.protocol.link.Station;
import org.motewatch.protocol.seal.Refusal;
import org.tinylog.Logger;

/**
 * Runs the gateway's core on one thread. Each round's records and news go into one transaction, and
 * its frames, the acknowledgements among them, are held back until that is on disk.
 */
public final class GatewayDaemon implements Service {
  private static final int MOST_WAITING_FRAMES = 8192;
  private static final int FRAMES_A_ROUND = 2048;
  private static final long LONGEST_SLEEP = SECOND;

  /** Either bounds the work of a restart. A snapshot is megabytes, so not more often. */
  private static final long SNAPSHOT_INTERVAL = 6 * HOUR;

  private static final int ENTRIES_A_SNAPSHOT = 200_000;

  private final GatewayConfig config;
  private final Optional<Path> traceFile;
  private final Consumer<News> onNews;
  private final Inbox inbox = new Inbox(MOST_WAITING_FRAMES);

  /** The caller holds the state folder. {@code onNews} hears of each item once it is stored. */
  public GatewayDaemon(GatewayConfig config, Optional<Path> traceFile, Consumer<News> onNews) {
    this.config = config;
    this.traceFile = traceFile;
    this.onNews = onNews;
  }

  @Override
  public void run() throws IOException, InterruptedException {
    if (config.station().clockStart() == NEVER) {
      GatewayClock.awaitSync(Path.of("/run/systemd/timesync"), inbox::isStopping);
    }
    Path file = config.station().state().resolve("gateway.db");
    try (Store store = new Store(file);
        Loop loop = new Loop(store)) {
      loop.run();
    } catch (SQLException e) {
      throw new IOException(file + ": " + e.getMessage(), e);
    }
  }

  @Override
  public void stop() {
    inbox.stop();
  }

  private final class Loop implements GatewayOutput, AutoCloseable {
    private final Store store;
    private final GatewayClock clock;
    private final List<Listener> listeners = new ArrayList<>();
    private final ReturnAddresses addresses = new ReturnAddresses();
    private final List<Runnable> heldFrames = new ArrayList<>();
    private final Deque<StoreRequest> requests = new ArrayDeque<>();
    private final Trouble diskTrouble = new Trouble("database");
    private final RefusalLog refusalLog = new RefusalLog();
    private Map<Refusal, Long> refusalsStored = Map.of();
    private Changes changes = new Changes();
    private GatewayCore core;
    private long now;
    private long snapshotAt;
    private long entriesSinceSnapshot;

    Loop(Store store) throws SQLException, IOException {
      StationFile station = config.station();
      long wall = GatewayClock.wall();
      long start =
          station.clockStart() == NEVER
              ? wall
              : station.clockStart()
                  + (long) (station.speed() * (double) (wall - store.born(wall)));
      if (store.latestTime() > start + MINUTE) {
        Logger.warn(
            "the clock is behind the database, so the gateway goes on from {}",
            Cells.time(store.latestTime()));
      }
      Optional<byte[]> state = Recovery.latestState(store, config);
      this.store = store;
      this.clock =
          new GatewayClock(
              Math.max(start, store.latestTime()),
              station.speed(),
              GatewayClock::wall,
              Daemons::micros);
      this.now = clock.now();
      this.core = newCore(state, now);
    }

    void run() throws InterruptedException {
      takeSnapshot();
      for (StationFile.Attachment attachment : config.station().radios()) {
        int port = listeners.size();
        TraceWriter trace =
            attachment.port().sort() == PortName.Sort.TCP
                ? TraceWriter.NONE
                : attachment.trace(
                    traceFile.map(file -> port == 0 ? file : Path.of(file + "." + port)));
        listeners.add(
            Listener.open(
                attachment,
                trace,
                (source, frame) -> inbox.post(() -> receive(port, source, frame))));
      }
      Logger.info(
          "the gateway has started for {}, on {}",
          Tally.count(config.plan().members().size(), "node"),
          config.station().radios().stream().map(StationFile.Attachment::port).toList());
      while (commit() && !inbox.isStopping()) {
        round();
      }
      noteRefusals();
      takeSnapshot();
      if (!commit()) {
        Logger.warn("the last round was not stored, and none of it was acknowledged");
      }
    }

    @Override
    public void transmit(int port, int link, byte[] frame) {
      heldFrames.add(() -> listeners.get(port).send(addresses.of(link, frame), frame));
    }

    @Override
    public void store(StoreRequest request) {
      requests.add(request);
    }

    @Override
    public void publish(News news) {
      changes.news.add(news);
    }

    @Override
    public void close() {
      listeners.forEach(Listener::close);
    }

    private void round() throws InterruptedException {
      Runnable input = inbox.take(Math.min(LONGEST_SLEEP, clock.until(core.wakeAt())));
      if (config.station().clockStart() == NEVER && clock.catchUp()) {
        Logger.warn(
            "the clock was set forward; the nodes will shake hands again and learn the time");
        noteRefusals();
        refusalsStored = Map.of();
        core = newCore(Optional.of(core.snapshot()), now);
      }
      now = clock.now();
      if (core.nextDeadline() <= now) {
        changes.journal.add(new Store.Entry(now, Optional.empty()));
      }
      core.advance(now);
      for (int count = 1; input != null; count++) {
        input.run();
        input = count < FRAMES_A_ROUND ? inbox.take(0) : null;
      }
      entriesSinceSnapshot += changes.journal.size();
      if (now - snapshotAt >= SNAPSHOT_INTERVAL || entriesSinceSnapshot >= ENTRIES_A_SNAPSHOT) {
        takeSnapshot();
      }
      if (refusalLog.isDue()) {
        refusalLog.log(core.refusals(), listeners.stream().mapToLong(Listener::junkBytes).sum());
        noteRefusals();
      }
    }

    private void receive(int port, Address source, byte[] frame) {
      OptionalInt link = core.receive(port, frame, now);
      addresses.learn(link, source);
      if (link.isPresent() && !Station.isGreeting(frame)) {
        listeners.get(port).proven(source, link.getAsInt());
      }
      while (!requests.isEmpty()) {
        core.stored(requests.remove(), now)
            .forEach(
                payload ->
                    changes.journal.add(
                        new Store.Entry(now, Optional.of(ByteBuffer.wrap(payload)))));
      }
    }

    /** Tries until it works, and takes no input meanwhile. False if the daemon stops first. */
    private boolean commit() throws InterruptedException {
      while (!tryToCommit()) {
        if (inbox.isStopping()) {
          return false;
        }
        TimeUnit.MICROSECONDS.sleep(LONGEST_SLEEP);
      }
      heldFrames.forEach(Runnable::run);
      heldFrames.clear();
      changes.news.forEach(onNews);
      if (changes.snapshot != null) {
        prune();
      }
      changes = new Changes();
      return true;
    }

    private boolean tryToCommit() {
      try {
        if (!changes.isEmpty()) {
          store.commit(changes);
          diskTrouble.clear();
        }
        return true;
      } catch (SQLException e) {
        diskTrouble.report(e.getMessage() + "; nothing is acknowledged until it can be written");
        return false;
      }
    }

    /** What may still be judged again is always kept. */
    private void prune() {
      try {
        store.prune(now - config.retention(), now - Timeline.HORIZON, config.mostBytes());
      } catch (SQLException e) {
        diskTrouble.report("old history could not be removed: " + e.getMessage());
      }
    }

    private void takeSnapshot() {
      changes.snapshot = new Store.Saved(config.planText(), ByteBuffer.wrap(core.snapshot()));
      changes.snapshotTime = now;
      snapshotAt = now;
      entriesSinceSnapshot = 0;
    }

    /** Only the suspicious ones, or a busy channel would keep the disk busy too. */
    private void noteRefusals() {
      Map<Refusal, Long> counts = core.refusals();
      counts.forEach(
          (why, count) -> {
            long more = count - refusalsStored.getOrDefault(why, 0L);
            if (why.isSuspicious() && more > 0) {
              changes.refusals.merge(why, more, Long::sum);
            }
          });
      refusalsStored = counts;
    }

    private GatewayCore newCore(Optional<byte[]> state, long time) {
      StationFile station = config.station();
      List<GatewayCore.Port> ports =
          station.radios().stream()
              .map(radio -> new GatewayCore.Port(radio.links(), station.medium(radio.radio())))
              .toList();
      GatewayCore created = new GatewayCore(config.plan(), ports, new SecureRandom(), this, time);
      state.ifPresent(created::restore);
      return created;
    }
  }
}
