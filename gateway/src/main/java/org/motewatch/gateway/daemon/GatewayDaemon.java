package org.motewatch.gateway.daemon;

import static org.motewatch.protocol.time.Micros.NEVER;
import static org.motewatch.protocol.time.Micros.SECOND;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.motewatch.gateway.alert.Herald;
import org.motewatch.gateway.core.news.News;
import org.motewatch.gateway.core.snapshot.SnapshotException;
import org.motewatch.gateway.store.Changes;
import org.motewatch.gateway.store.Database;
import org.motewatch.gateway.store.DatabaseException;
import org.motewatch.gateway.store.OutletBook;
import org.motewatch.gateway.store.Store;
import org.motewatch.gateway.views.Tally;
import org.motewatch.profiles.InputException;
import org.motewatch.profiles.port.Daemons;
import org.motewatch.profiles.port.Trouble;
import org.motewatch.profiles.station.Inbox;
import org.motewatch.profiles.station.RefusalLog;
import org.motewatch.profiles.station.Service;
import org.motewatch.profiles.station.StationFile;
import org.tinylog.Logger;

/** Runs a {@link DurableCore} on one thread, between its listeners, its clock and its outlets. */
public final class GatewayDaemon implements Service {
  private static final int MOST_WAITING_FRAMES = 8192;
  private static final int FRAMES_A_ROUND = 4096;
  private static final long LONGEST_SLEEP = SECOND;

  /** Under load, filing the ranges takes no more than one part in so many of the time. */
  private static final int FILING_SHARE = 8;

  private final GatewayConfig config;
  private final Optional<Path> traceFile;
  private final Consumer<News> onNews;
  private final Inbox inbox = new Inbox(MOST_WAITING_FRAMES);

  /**
   * The caller holds the state folder. {@code onNews} hears of all but ranges and arrivals, once it
   * is stored.
   */
  public GatewayDaemon(GatewayConfig config, Optional<Path> traceFile, Consumer<News> onNews) {
    this.config = config;
    this.traceFile = traceFile;
    this.onNews = onNews;
  }

  @Override
  public void run() throws IOException, InterruptedException {
    // Netty would look for a hardware address to name its channels by, and warn where there is
    // none.
    System.getProperties().putIfAbsent("io.netty.machineId", "02:00:00:00:00:00");
    if (config.station().clockStart() == NEVER) {
      GatewayClock.awaitSync(Path.of("/run/systemd/timesync"), inbox::isStopping);
    }
    try (Database db = Database.create(config.database());
        Loop loop = new Loop(db)) {
      loop.run();
    } catch (DatabaseException e) {
      throw new IOException(e.getMessage(), e);
    } catch (SnapshotException e) {
      throw new InputException(
          config.database()
              + ": "
              + e.getMessage()
              + "; restore a backup, or move the file away to start anew");
    }
  }

  @Override
  public void stop() {
    inbox.stop();
  }

  private final class Loop implements AutoCloseable {
    private final Listeners listeners = new Listeners(config.station().radios(), inbox);
    private final Trouble diskTrouble = new Trouble("database");

    private final RefusalLog refusalLog = new RefusalLog();
    private final Pulse pulse = new Pulse(inbox);
    private final Outlets outlets = new Outlets(config, pulse);
    private final List<Pulse.Acceptance> accepted = new ArrayList<>();

    private final GatewayClock clock;
    private final Herald herald;
    private final DurableCore core;
    private final Troubles troubles;
    private final HealthCheck health;
    private long now;
    private long tellAt = Long.MIN_VALUE;
    private long fileAt = Long.MIN_VALUE;

    Loop(Database db) {
      Store store = new Store(db);
      this.clock =
          GatewayClock.goingOnFrom(
              store.latestTime(), config.startTime(store), config.station().speed());
      this.now = clock.now();
      this.herald = config.herald(db);
      if (store.latestTime() != Long.MIN_VALUE) {
        herald.resume(now, now - store.latestTime());
      }
      this.troubles = new Troubles(config, db, herald, listeners, outlets, now);
      this.health = new HealthCheck(db, config.plan(), config.outlets().routes().keySet(), now);
      new OutletBook(db).handOver(config.outlets().fingerprints());
      this.core = new DurableCore(config, store, now, listeners::send, onNews);
    }

    void run() throws InterruptedException {
      listeners.open(core, traceFile);
      Logger.info(
          "the gateway has started for {}, on {}",
          Tally.count(config.plan().members().size(), "node"),
          config.station().radios().stream().map(StationFile.Attachment::port).toList());
      pulse.beat(now, pulse.illness());
      outlets.start();
      while (commit() && !inbox.isStopping()) {
        round();
      }
      core.noteRefusals();
      core.takeSnapshot();
      if (!commit()) {
        Logger.warn("the last round was not stored, and none of it was acknowledged");
      }
    }

    @Override
    public void close() {
      listeners.close();
      outlets.close();
    }

    private void round() throws InterruptedException {
      Runnable input = inbox.take(Math.min(LONGEST_SLEEP, clock.until(core.wakeAt())));
      if (config.station().clockStart() == NEVER && clock.catchUp()) {
        Logger.warn(
            "the clock was set forward; the nodes will shake hands again and learn the time");
        core.renew();
        herald.resume(clock.now(), clock.now() - now);
      }
      now = clock.now();
      core.advance(now);
      for (int count = 1; input != null; count++) {
        input.run();
        input = count < FRAMES_A_ROUND && !core.isFull() ? inbox.take(0) : null;
      }
      for (Pulse.Acceptance next; (next = pulse.nextAcceptance()) != null; ) {
        core.acceptNewNormal(next.incident());
        accepted.add(next);
      }
      if (refusalLog.isDue()) {
        refusalLog.log(core.noteRefusals(), listeners.junkBytes());
      }
    }

    /** Tries until it works, and takes no input meanwhile. False if the daemon stops first. */
    private boolean commit() throws InterruptedException {
      long first = Daemons.micros();
      while (!tryToCommit()) {
        pulse.beat(clock.now(), Optional.of("the database cannot be written"));
        herald.resume(clock.now(), Daemons.micros() - first);
        if (inbox.isStopping()) {
          return false;
        }
        TimeUnit.MICROSECONDS.sleep(LONGEST_SLEEP);
      }
      return true;
    }

    private boolean tryToCommit() {
      long start = Daemons.micros();
      Changes stored;
      try {
        stored = core.commit(start >= fileAt);
      } catch (DatabaseException e) {
        diskTrouble.report(e.getMessage() + "; nothing is acknowledged until it can be written");
        return false;
      }
      listeners.flush();
      if (!stored.isEmpty()) {
        diskTrouble.clear();
      }
      if (stored.filing != null) {
        fileAt = start + FILING_SHARE * (Daemons.micros() - start);
      }
      accepted.forEach(acceptance -> acceptance.stored().complete(null));
      accepted.clear();
      followUp(stored);
      return true;
    }

    /** What fails here is tried again later, and holds up nothing. */
    private void followUp(Changes stored) {
      try {
        boolean isDue = Daemons.micros() >= tellAt;
        if (isDue) {
          tellAt = Daemons.micros() + LONGEST_SLEEP / 2;
          pulse.beat(now, health.illness(listeners.problems(), outlets.problems().keySet(), now));
          troubles.update(core.troubles(), diskTrouble.problem(), now);
        }
        if (isDue || stored.news.stream().anyMatch(News.Incident.class::isInstance)) {
          herald.tell(now);
          outlets.wakeCouriers();
        }
        core.tidyAfter(stored);
      } catch (DatabaseException e) {
        diskTrouble.report("alerts cannot be queued, nor old history removed: " + e.getMessage());
      }
    }
  }
}
