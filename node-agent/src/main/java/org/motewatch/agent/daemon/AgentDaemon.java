package org.motewatch.agent.daemon;

import static org.motewatch.protocol.time.Micros.HOUR;
import static org.motewatch.protocol.time.Micros.SECOND;

import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Path;
import java.security.SecureRandom;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.random.RandomGenerator;
import org.jspecify.annotations.Nullable;
import org.motewatch.agent.core.NodeCore;
import org.motewatch.agent.core.NodeOutput;
import org.motewatch.agent.core.relay.WriteRequest;
import org.motewatch.agent.sensor.SampleSource;
import org.motewatch.profiles.InputException;
import org.motewatch.profiles.bridge.Address;
import org.motewatch.profiles.port.Daemons;
import org.motewatch.profiles.port.Radio;
import org.motewatch.profiles.port.ReturnAddresses;
import org.motewatch.profiles.port.Trouble;
import org.motewatch.profiles.station.Inbox;
import org.motewatch.profiles.station.RefusalLog;
import org.motewatch.profiles.station.Service;
import org.motewatch.profiles.station.StationFile;
import org.motewatch.profiles.trace.TraceWriter;
import org.motewatch.protocol.link.Parcel;
import org.tinylog.Logger;

/** Runs a node's core on one thread, between its sensors, its radio and its disk. */
public final class AgentDaemon implements Service {
  private static final int MOST_WAITING_FRAMES = 256;
  private static final long DISK_RETRY = SECOND;

  /** At shutdown, how long the last report gets to leave. What stays goes at the next start. */
  private static final long LAST_WORDS = 3 * SECOND;

  private final AgentConfig config;
  private final Optional<Path> traceFile;
  private final Inbox inbox = new Inbox(MOST_WAITING_FRAMES);

  /** The caller holds the state folder. */
  public AgentDaemon(AgentConfig config, Optional<Path> traceFile) {
    this.config = config;
    this.traceFile = traceFile;
  }

  @Override
  public void run() throws IOException, InterruptedException {
    StationFile station = config.station();
    StationFile.Attachment attachment = config.radio();
    SecureRandom random = new SecureRandom();
    List<String> channels =
        config.core().channels().stream().map(channel -> channel.profile().name()).toList();
    try (SampleSource sensors = config.openSensors();
        DiskOutbox disk = new DiskOutbox(station.state().resolve("outbox"), random);
        RawLog raw = new RawLog(station.state(), station.name(), channels, config.rawBytes());
        TraceWriter trace = attachment.trace(traceFile);
        Loop loop = new Loop(sensors, disk, raw, trace, random)) {
      Logger.info(
          "{} has started on {}, with {} records to send",
          station.name(),
          attachment.port(),
          disk.kept().size());
      loop.run();
    }
  }

  @Override
  public void stop() {
    inbox.stop();
  }

  private final class Loop implements NodeOutput, Radio.Listener, Closeable {
    private final SampleSource sensors;
    private final DiskOutbox disk;
    private final RawLog raw;
    private final Radio radio;
    private final List<WriteRequest> writes = new ArrayList<>();

    /** The parcels of waiting writes that the parent has already, and that need not be written. */
    private final Set<Parcel> delivered = new HashSet<>();

    private final List<Map.Entry<Integer, byte[]>> frames = new ArrayList<>();
    private final ReturnAddresses addresses = new ReturnAddresses();
    private final Trouble diskTrouble = new Trouble("outbox");
    private final Trouble parentTrouble = new Trouble("parent");
    private final RefusalLog refusals = new RefusalLog();
    private final double speed = config.station().speed();
    private final long started = Daemons.micros();
    private final NodeCore core;
    private final @Nullable Proxying proxy;
    private long now;
    private boolean dated;

    Loop(
        SampleSource sensors,
        DiskOutbox disk,
        RawLog raw,
        TraceWriter trace,
        RandomGenerator random) {
      this.sensors = sensors;
      this.disk = disk;
      this.raw = raw;
      this.core = new NodeCore(config.core(), disk.boot(), disk.kept(), random, this);
      this.proxy =
          config.sources().isEmpty()
              ? null
              : new Proxying(config, core, random, () -> inbox.post(() -> {}));
      this.radio =
          new Radio(
              config.radio().port(),
              config.radio().radio(),
              config.station().number(),
              trace,
              this);
    }

    void run() throws InterruptedException {
      radio.start();
      while (!inbox.isStopping()) {
        long wakeAt = Math.min(core.wakeAt(), sensors.dueAt(core.dating()));
        step(proxy == null ? wakeAt : Math.min(wakeAt, proxy.wakeAt()), true);
      }
      if (proxy != null) {
        proxy.stop(now);
      }
      core.stop(now);
      long giveUp = now + (long) (speed * (double) LAST_WORDS);
      do {
        step(Math.min(core.wakeAt(), giveUp), false);
      } while (!core.isDrained() && now < giveUp);
    }

    @Override
    public void transmit(int link, byte[] frame) {
      frames.add(Map.entry(link, frame));
    }

    @Override
    public void write(WriteRequest request) {
      writes.add(request);
    }

    @Override
    public void received(Address source, byte[] frame) {
      inbox.post(() -> receive(source, frame));
    }

    @Override
    public void overheard(int source, int type, byte[] payload) {
      if (proxy != null) {
        proxy.overheard(source, type, payload);
      }
    }

    @Override
    public void close() {
      radio.close();
      if (proxy != null) {
        proxy.close();
      }
    }

    private void step(long wakeAt, boolean sampling) throws InterruptedException {
      long wait = (long) Math.ceil(((double) wakeAt - (double) ticks()) / speed);
      long longest = writes.isEmpty() ? HOUR : diskTrouble.problem().isEmpty() ? 0 : DISK_RETRY;
      Runnable input = inbox.take(Math.min(wait, longest));
      long present = ticks();
      if (sampling) {
        sampleUntil(present);
      }
      now = Math.max(now, present);
      core.noteHealth(
          disk.restarts(), sensors.errors() + (proxy == null ? 0 : proxy.skippedInAll()));
      core.advance(now);
      if (input != null) {
        input.run();
      }
      if (sampling && proxy != null) {
        proxy.advance(now);
      }
      flushFrames();
      flushWrites();
      flushFrames();
      if (!core.isUnwelcomed()) {
        parentTrouble.clear();
      } else if (radio.problem().isEmpty()) {
        parentTrouble.report(
            "no answer, so the records are kept here; check that it runs and is in range. It may need upgrading to this version of Motewatch");
      }
      if (refusals.isDue()) {
        refusals.log(core.refusals(), radio.junkBytes());
      }
    }

    /** Each sample gets the tick at which it was due, however late this thread wakes. */
    private void sampleUntil(long present) {
      for (long due = sensors.dueAt(core.dating());
          due <= present;
          due = sensors.dueAt(core.dating())) {
        double[] values = sensors.fire();
        // A correction of the time may have put a played row just into the past.
        if (values != null && due > now - config.core().period()) {
          now = Math.max(due, now + 1);
          core.sample(now, values);
          if (config.rawBytes() > 0) {
            core.dating().ifPresent(dating -> raw.add(dating.timeAt(now), values));
          }
        }
      }
    }

    private void receive(Address source, byte[] frame) {
      addresses.learn(core.receive(frame, now), source, frame);
      if (!dated && core.dating().isPresent()) {
        dated = true;
        Logger.info(
            "{} has joined its parent, and has the gateway's time", config.station().name());
      }
    }

    private void flushFrames() {
      frames.forEach(
          frame -> radio.send(addresses.of(frame.getKey(), frame.getValue()), frame.getValue()));
      frames.clear();
    }

    /** Erasures go ahead, to make room on a full disk. All additions share one write. */
    private void flushWrites() {
      List<WriteRequest> erasures = writes.stream().filter(one -> one.added().isEmpty()).toList();
      List<WriteRequest> asked = writes.stream().filter(one -> !one.added().isEmpty()).toList();
      writes.clear();
      List<WriteRequest> additions = withoutDelivered(asked, erasures);
      try {
        store(erasures);
        if (proxy != null) {
          proxy.saveIfDue(now);
        }
        store(additions);
        diskTrouble.clear();
      } catch (IOException e) {
        writes.addAll(0, additions);
        additions.forEach(request -> core.notWritten(request, now));
        diskTrouble.report(
            InputException.why(e)
                + "; nothing new is sent, but for alarms, or acknowledged until it can be written");
      }
    }

    /** What is on the parent's disk is as good as written, so a long failure piles up no alarms. */
    private List<WriteRequest> withoutDelivered(
        List<WriteRequest> additions, List<WriteRequest> erasures) {
      Set<Parcel> waiting = new HashSet<>();
      additions.forEach(one -> waiting.addAll(one.added()));
      erasures.forEach(
          one -> one.erased().stream().filter(waiting::contains).forEach(delivered::add));
      List<WriteRequest> left = new ArrayList<>();
      for (WriteRequest request : additions) {
        if (request.erased().isEmpty() && delivered.containsAll(request.added())) {
          confirm(request);
        } else {
          left.add(request);
        }
      }
      return left;
    }

    private void store(List<WriteRequest> requests) throws IOException {
      if (!requests.isEmpty()) {
        disk.write(
            requests.stream()
                .flatMap(one -> one.added().stream())
                .filter(one -> !delivered.contains(one))
                .toList(),
            requests.stream().flatMap(one -> one.erased().stream()).toList());
        requests.forEach(this::confirm);
      }
    }

    private void confirm(WriteRequest request) {
      request.added().forEach(delivered::remove);
      core.written(request, now);
    }

    private long ticks() {
      return (long) (speed * (double) (Daemons.micros() - started));
    }
  }
}
