package org.motewatch.gateway.daemon;

import static org.motewatch.protocol.time.Micros.NEVER;
import static org.motewatch.protocol.time.Micros.SECOND;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.motewatch.gateway.alert.Herald;
import org.motewatch.gateway.core.news.News;
import org.motewatch.gateway.core.snapshot.SnapshotException;
import org.motewatch.gateway.store.AlertQueues;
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

/**
 * Runs a {@link DurableCore} on one thread, between its listeners, its clock and its outlets. When
 * a round cannot be stored, it goes on for the alarms alone. Once there is room it starts anew from
 * the database, as after a power cut, and the nodes send again what was never acknowledged.
 */
public final class GatewayDaemon implements Service {
  private static final int MOST_WAITING_FRAMES = 8192;
  private static final int FRAMES_A_ROUND = 4096;
  private static final long LONGEST_SLEEP = SECOND;

  /** Under load, filing the ranges takes no more than one part in so many of the time. */
  private static final int FILING_SHARE = 8;

  /** The room that it waits for grows between these, each time that it proves too little. */
  private static final long LEAST_ROOM = 256 << 10;

  private static final long MOST_ROOM = 256 << 20;

  private final GatewayConfig config;
  private final Optional<Path> traceFile;
  private final Consumer<News> onNews;
  private final Trouble diskTrouble = new Trouble("database");
  private final AlertQueues queues = new AlertQueues();
  private volatile Inbox inbox = new Inbox(MOST_WAITING_FRAMES);
  private volatile boolean isStopping;
  private long roomNeeded = LEAST_ROOM;
  private long now = Long.MIN_VALUE;

  /**
   * The caller holds the state folder. {@code onNews} hears of all but ranges and arrivals, once it
   * is stored. While nothing can be stored, it hears of the alarms at once too.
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
      GatewayClock.awaitSync(Path.of("/run/systemd/timesync"), () -> isStopping);
    }
    try {
      do {
        inbox = new Inbox(MOST_WAITING_FRAMES);
        try (Database db = Database.create(config.database());
            Loop loop = new Loop(db)) {
          loop.run();
        }
      } while (!isStopping);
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
    isStopping = true;
    inbox.stop();
  }

  private final class Loop implements AutoCloseable {
    private final Listeners listeners = new Listeners(config.station().radios(), inbox);
    private final RefusalLog refusalLog = new RefusalLog();
    private final Pulse pulse = new Pulse(inbox);
    private final List<Pulse.Acceptance> accepted = new ArrayList<>();

    private final Database db;
    private final Outlets outlets;
    private final GatewayClock clock;
    private final Herald herald;
    private final DurableCore core;
    private final Troubles troubles;
    private final HealthCheck health;
    private long tellAt = Long.MIN_VALUE;
    private long fileAt = Long.MIN_VALUE;

    Loop(Database db) {
      this.db = db;
      this.outlets = new Outlets(config, pulse, db, queues, diskTrouble);
      Store store = new Store(db);
      this.clock =
          GatewayClock.goingOnFrom(
              Math.max(now, store.latestTime()), config.startTime(store), config.station().speed());
      now = clock.now();
      this.herald = config.herald(db);
      if (store.latestTime() != Long.MIN_VALUE) {
        herald.resume(now, now - store.latestTime());
      }
      this.troubles = new Troubles(config, db, herald, listeners, outlets, now);
      this.health = new HealthCheck(db, config.plan(), config.outlets().routes().keySet(), now);
      this.core = new DurableCore(config, store, now, listeners::send, onNews);
    }

    void run() throws InterruptedException {
      listeners.open(core, traceFile);
      Logger.info(
          "the gateway has started for {}, on {}",
          Tally.count(config.plan().members().size(), "node"),
          config.station().radios().stream().map(StationFile.Attachment::port).toList());
      pulse.beat(now, pulse.illness());
      boolean isStoring = begin();
      outlets.start();
      isStoring = isStoring && commit();
      while (isStoring && !isStopping) {
        round();
        isStoring = commit();
      }
      if (!isStoring) {
        followOnlyAlarms();
        return;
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

    /** Returns false if the database cannot be written. */
    private boolean begin() {
      if (!db.isShared()) {
        reportUnwritable(config.database() + ": the disk is full");
        return false;
      }
      try {
        new OutletBook(db).handOver(config.outlets().fingerprints());
        if (!diskTrouble.problem().isEmpty()) {
          // Having seen it, the herald need not wait for the nodes before it tells its end.
          troubles.update(core.troubles(), diskTrouble.problem(), now);
        }
        return true;
      } catch (DatabaseException e) {
        reportUnwritable(e.getMessage());
        return false;
      }
    }

    /** Until there is room again, or the daemon stops. */
    private void followOnlyAlarms() throws InterruptedException {
      core.followOnlyAlarms();
      try (UnstoredAlarms alarms =
          new UnstoredAlarms(config, db, queues, listeners, outlets, now)) {
        tellAt = Long.MIN_VALUE;
        while (!isStopping && !alarms.findsRoom(roomNeeded)) {
          tellUnstored(alarms);
          Runnable input = inbox.take(Math.min(LONGEST_SLEEP, clock.until(core.wakeAt())));
          if (config.station().clockStart() == NEVER && clock.catchUp()) {
            // It ends the sessions, so the nodes learn the new time.
            core.followOnlyAlarms();
          }
          take(input);
          while (pulse.nextAcceptance() != null) {
            Logger.warn("a new normal cannot be stored at present");
          }
        }
      }
      roomNeeded = Math.min(4 * roomNeeded, MOST_ROOM);
    }

    private void tellUnstored(UnstoredAlarms alarms) {
      List<News> news = core.release();
      listeners.flush();
      boolean isDue = Daemons.micros() >= tellAt;
      if (isDue) {
        tellAt = Daemons.micros() + LONGEST_SLEEP / 2;
        pulse.beat(now, Optional.of("the database cannot be written"));
        alarms.tellTroubles(core.troubles(), diskTrouble.problem(), now);
      }
      if (isDue || !news.isEmpty()) {
        alarms.tell(news, now).forEach(onNews);
        outlets.wakeCouriers();
      }
    }

    private void reportUnwritable(@Nullable String cause) {
      diskTrouble.report(cause + "; " + UnstoredAlarms.CONSEQUENCE);
    }

    private void take(@Nullable Runnable first) throws InterruptedException {
      now = clock.now();
      core.advance(now);
      Runnable input = first;
      for (int count = 1; input != null; count++) {
        input.run();
        input = count < FRAMES_A_ROUND && !core.isFull() ? inbox.take(0) : null;
      }
    }

    private void round() throws InterruptedException {
      Runnable input = inbox.take(Math.min(LONGEST_SLEEP, clock.until(core.wakeAt())));
      if (config.station().clockStart() == NEVER && clock.catchUp()) {
        Logger.warn(
            "the clock was set forward; the nodes will shake hands again and learn the time");
        core.renew();
        herald.resume(clock.now(), clock.now() - now);
      }
      take(input);
      for (Pulse.Acceptance next; (next = pulse.nextAcceptance()) != null; ) {
        core.acceptNewNormal(next.incident());
        accepted.add(next);
      }
      if (refusalLog.isDue()) {
        refusalLog.log(core.noteRefusals(), listeners.junkBytes());
      }
    }

    /** Returns false if the round could not be stored. */
    private boolean commit() {
      long start = Daemons.micros();
      Changes stored;
      try {
        stored = core.commit(start >= fileAt);
      } catch (DatabaseException e) {
        reportUnwritable(e.getMessage());
        return false;
      }
      listeners.flush();
      if (!stored.isEmpty()) {
        diskTrouble.clear();
        roomNeeded = LEAST_ROOM;
      }
      if (stored.filing != null) {
        fileAt = start + FILING_SHARE * (Daemons.micros() - start);
      }
      accepted.forEach(acceptance -> acceptance.stored().complete(null));
      accepted.clear();
      return followUp(stored);
    }

    /** Returns false if the alerts could not be queued. */
    private boolean followUp(Changes stored) {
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
      } catch (DatabaseException e) {
        reportUnwritable(e.getMessage());
        return false;
      }
      try {
        core.tidyAfter(stored);
      } catch (DatabaseException e) {
        diskTrouble.report("old history cannot be removed: " + e.getMessage());
      }
      return true;
    }
  }
}
