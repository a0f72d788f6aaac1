package org.motewatch.agent.daemon;

import static org.motewatch.protocol.time.Micros.HOUR;

import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.random.RandomGenerator;
import org.jspecify.annotations.Nullable;
import org.motewatch.agent.core.NodeCore;
import org.motewatch.agent.core.proxy.Message;
import org.motewatch.agent.core.proxy.ProxyCore;
import org.motewatch.agent.core.proxy.Seat;
import org.motewatch.agent.core.proxy.Skip;
import org.motewatch.agent.source.MoteReader;
import org.motewatch.agent.source.Source;
import org.motewatch.agent.source.SourceSpec;
import org.motewatch.profiles.Profiles;
import org.motewatch.profiles.station.CountLog;

/** Runs a proxy's core on the daemon's thread, between its sources and its list of devices. */
final class Proxying implements Source.Sink, Closeable {
  private static final int MOST_WAITING = 1024;

  /** Rhythms change slowly, and the card is to be spared. */
  private static final long SAVING_INTERVAL = HOUR;

  private final Path rosterFile;
  private final ProxyCore core;
  private final Runnable wake;
  private final BlockingQueue<Message> waiting = new ArrayBlockingQueue<>(MOST_WAITING);
  private final AtomicBoolean woken = new AtomicBoolean();
  private final Map<Skip, Long> skips = new ConcurrentSkipListMap<>();
  private final CountLog log = new CountLog("messages skipped");
  private final List<Source> sources = new ArrayList<>();
  private final List<MoteReader> onOwnRadio = new ArrayList<>();
  private @Nullable List<Seat> lastSeats;
  private long savedChanges;
  private long saveAt = SAVING_INTERVAL;

  /** Any thread may call {@code wake}, which has the daemon call {@link #advance} soon. */
  Proxying(AgentConfig config, NodeCore node, RandomGenerator random, Runnable wake) {
    this.rosterFile = config.station().state().resolve("devices.properties");
    this.wake = wake;
    this.core =
        new ProxyCore(
            node,
            config.core(),
            config.proxy(),
            RosterFile.read(rosterFile),
            random,
            this::skipped);
    Profiles profiles = config.station().profiles();
    for (SourceSpec spec : config.sources()) {
      if (spec.port().equals(Optional.of(config.radio().port()))) {
        onOwnRadio.add(spec.moteReader(profiles, this));
      } else {
        sources.add(spec.open(profiles, config.base(), config.core().period(), this));
      }
    }
  }

  /**
   * A source waits for room, so that one device's flood does not cost the others their messages.
   */
  @Override
  public void heard(Message message) {
    try {
      if (!waiting.offer(message, 1, TimeUnit.SECONDS)) {
        skipped(Skip.FLOOD);
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
    wakeOnce();
  }

  @Override
  public void skipped(Skip why) {
    if (skips.merge(why, 1L, Long::sum) == 1) {
      wakeOnce();
    }
  }

  /** One base station may both hear the motes and carry the proxy's own link. */
  void overheard(int source, int type, byte[] payload) {
    onOwnRadio.forEach(reader -> reader.overheard(source, type, payload));
  }

  void advance(long now) {
    woken.set(false);
    List<Message> messages = new ArrayList<>();
    waiting.drainTo(messages);
    messages.forEach(message -> core.hear(message, now));
    core.advance(now);
    if (log.isDue() && !skips.isEmpty()) {
      log.log(counts());
    }
  }

  long wakeAt() {
    return core.wakeAt();
  }

  long skippedInAll() {
    return skips.values().stream().mapToLong(Long::longValue).sum();
  }

  /** Must succeed before any record is written. */
  void saveIfDue(long now) throws IOException {
    if (core.changes() != savedChanges || now >= saveAt) {
      RosterFile.write(rosterFile, lastSeats == null ? core.seats() : lastSeats);
      savedChanges = core.changes();
      saveAt = now + SAVING_INTERVAL;
    }
  }

  void stop(long now) {
    close();
    advance(now);
    lastSeats = core.stop(now);
    if (!skips.isEmpty()) {
      log.log(counts());
    }
  }

  @Override
  public void close() {
    sources.forEach(Source::close);
    sources.clear();
  }

  private void wakeOnce() {
    if (!woken.getAndSet(true)) {
      wake.run();
    }
  }

  private List<String> counts() {
    return skips.entrySet().stream().map(one -> one.getValue() + " " + one.getKey()).toList();
  }
}
