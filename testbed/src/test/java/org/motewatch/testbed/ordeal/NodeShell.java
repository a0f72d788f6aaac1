package org.motewatch.testbed.ordeal;

import static org.motewatch.protocol.time.Micros.MILLISECOND;
import static org.motewatch.protocol.time.Micros.NEVER;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.random.RandomGenerator;
import org.motewatch.agent.core.NodeCore;
import org.motewatch.agent.core.NodeOutput;
import org.motewatch.agent.core.relay.WriteRequest;
import org.motewatch.protocol.link.Parcel;
import org.motewatch.protocol.record.Health;
import org.motewatch.protocol.record.NodeRecord;
import org.motewatch.protocol.record.Origin;
import org.motewatch.protocol.time.Dating;
import org.motewatch.protocol.wire.RecordCodec;

/** A node whose writes take time, and whose crystal is a little off. */
final class NodeShell extends Shell implements NodeOutput {
  static final double GREATEST_DRIFT = 100e-6;

  private final RandomGenerator random;
  private final double drift;
  private final Map<Long, Parcel> disk = new LinkedHashMap<>();
  private final Deque<WriteRequest> writes = new ArrayDeque<>();

  /** Erasures are not waited for, so a power cut may undo the latest. */
  private final List<Parcel> lastErased = new ArrayList<>();

  private final Deque<WriteRequest> confirmedEarly = new ArrayDeque<>();
  private NodeCore core;
  private Life life;
  private Dating clock;
  private Optional<Dating> dating;
  private Told told;
  private Told heard;

  private long writeDue = NEVER;

  NodeShell(Ordeal ordeal, int number, RandomGenerator random) {
    super(ordeal, number);
    this.random = random;
    this.drift = random.nextDouble(-GREATEST_DRIFT, GREATEST_DRIFT);
  }

  @Override
  boolean isOn() {
    return core != null;
  }

  @Override
  void boot() {
    life = new Life(number, random.nextInt(), settings, now());
    ordeal.lives.add(life);
    clock = new Dating(0, now(), drift);
    told = null;
    dating = Optional.empty();

    Wiring wiring = ordeal.wiring;
    core =
        new NodeCore(
            ordeal.site.config(
                number,
                settings,
                wiring.links(number),
                wiring.network().slot(number),
                wiring.medium()),
            life.boot,
            List.copyOf(disk.values()),
            wiring.random(number),
            this);
    sampleAt(settings.period());
  }

  @Override
  void powerOff() {
    if (diskFull == 0 && !writes.isEmpty() && random.nextBoolean()) {
      apply(writes.element());
    }
    if (random.nextBoolean()) {
      lastErased.forEach(parcel -> disk.put(parcel.id(), parcel));
    }
    lastErased.clear();
    writes.clear();
    confirmedEarly.clear();
    writeDue = NEVER;
    core = null;
  }

  /** As when it is told to stop: the open window is reported, and written if the disk can. */
  void shutDown() {
    if (isOn()) {
      core.stop(tick());
      flush();
      powerOff();
    }
  }

  /** A new card, with no records on it. */
  void reflash() {
    powerOff();
    ordeal.custody.excuse(records());
    disk.clear();
  }

  /** Its owner holds its keys, and puts a record of another node into its outbox. */
  void forge(int victim) {
    powerOff();
    NodeRecord forged = new Health(new Origin(victim, 0, 0), 0, 0, 0, 0);
    long id = disk.keySet().stream().max(Long::compare).orElse(0L) + 1;
    disk.put(id, new Parcel(id, RecordCodec.encode(forged), false));
    ordeal.custody.excuse(List.of(forged));
  }

  Life life() {
    return life;
  }

  void finish() {
    core.finish();
    life.finished = true;
  }

  boolean isDrained() {
    return core.isDrained() && writes.isEmpty() && told != null;
  }

  List<NodeRecord> records() {
    return disk.values().stream().map(parcel -> Custody.decode(parcel.payload())).toList();
  }

  boolean holds(Parcel like) {
    return disk.values().stream()
        .anyMatch(
            parcel ->
                parcel.size() == like.size() && Arrays.equals(parcel.payload(), like.payload()));
  }

  @Override
  Told told() {
    // The core may pass the time on in the very call in which it learns it.
    if (!core.dating().equals(dating)) {
      dating = core.dating();
      told = new Told(heard.read(), heard.offset(), heard.hops() + 1);
      life.told.put(tick(), told);
    }
    return told;
  }

  @Override
  boolean receive(byte[] frame, Told senders) {
    heard = senders;
    boolean authentic = core.receive(frame, tick()).isPresent();
    told = told();
    work();
    return authentic;
  }

  @Override
  void work() {
    core.advance(tick());
    if (writeDue <= now()) {
      writeDue = NEVER;
      flush();
    }
    while (ordeal.sabotage == Sabotage.EARLY_CONFIRMATION && !writes.isEmpty()) {
      confirmedEarly.add(writes.element());
      core.written(writes.remove(), tick());
    }
    boolean canWrite =
        !confirmedEarly.isEmpty()
            || (diskFull == 0
                ? !writes.isEmpty()
                : writes.stream().anyMatch(write -> write.added().isEmpty()));
    if (canWrite && writeDue == NEVER) {
      writeDue = now() + random.nextLong(50 * MILLISECOND);
    }
    long tick = core.wakeAt();
    wakeAt(
        Math.min(
            writeDue,
            tick == NEVER ? NEVER : Math.max(now(), clock.timeAt(Math.max(0, tick))) + 1));
  }

  @Override
  public void transmit(int link, byte[] frame) {
    ordeal.air.transmit(this, link, frame);
  }

  @Override
  public void write(WriteRequest request) {
    writes.add(request);
  }

  private void sampleAt(long tick) {
    if (clock.timeAt(tick) < ordeal.site.end()) {
      inThisBoot(
          clock.timeAt(tick),
          () -> {
            double[] values = ordeal.site.readingsAt(number, now());
            life.samples.add(new Life.Sample(tick(), now(), values));
            core.sample(
                tick(),
                ordeal.sabotage == Sabotage.ALTERED_READINGS
                    ? Arrays.stream(values).map(value -> value + 0.1).toArray()
                    : values.clone());
            sampleAt(tick + settings.period());
            work();
          });
    }
  }

  /** While the disk is full, additions wait in their order, and erasures go ahead. */
  private void flush() {
    while (!confirmedEarly.isEmpty()) {
      apply(confirmedEarly.remove());
    }
    for (int left = writes.size(); left > 0; left--) {
      WriteRequest request = writes.remove();
      if (diskFull > 0 && !request.added().isEmpty()) {
        writes.add(request);
      } else {
        apply(request);
        core.written(request, tick());
      }
    }
  }

  private void apply(WriteRequest request) {
    lastErased.clear();
    for (Parcel parcel : request.added()) {
      disk.put(parcel.id(), parcel);
      NodeRecord record = Custody.decode(parcel.payload());
      if (record.origin().node() == number && record.origin().sequence() == life.made.size()) {
        life.made.add(new Life.Made(record, now()));
      }
    }
    for (Parcel parcel : request.erased()) {
      disk.remove(parcel.id());
      lastErased.add(parcel);
      ordeal.custody.erased(number, parcel);
    }
  }

  private long tick() {
    boolean set =
        ordeal.sabotage == Sabotage.TICKS_FROM_A_WALL_CLOCK
            && now() - life.start > ordeal.site.duration() / 3;
    return clock.tickAt(now()) + (set ? 3 * ordeal.site.plan().windows().length() / 2 : 0);
  }
}
