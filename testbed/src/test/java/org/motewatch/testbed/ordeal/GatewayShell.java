package org.motewatch.testbed.ordeal;

import static org.motewatch.protocol.time.Micros.MINUTE;
import static org.motewatch.protocol.time.Micros.NEVER;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Random;
import java.util.TreeMap;
import org.motewatch.gateway.core.GatewayCore;
import org.motewatch.gateway.core.GatewayOutput;
import org.motewatch.gateway.core.StoreRequest;
import org.motewatch.gateway.core.news.News;
import org.motewatch.gateway.core.plan.SitePlan;
import org.motewatch.protocol.record.NodeRecord;
import org.motewatch.protocol.wire.RecordCodec;
import org.motewatch.protocol.wire.WireFormatException;

/** A gateway that keeps a snapshot and a journal, as the daemon does. Its clock may be set. */
final class GatewayShell extends Shell implements GatewayOutput {
  /** A stored record, or with none the judging of a window. */
  private record Entry(long time, NodeRecord record) {}

  /** The database as it was at one true time. */
  @SuppressWarnings("ArrayRecordComponent") // It is never compared.
  private record Backup(long time, byte[] snapshot, SitePlan plan, List<Entry> journal, int news) {}

  final List<News> news = new ArrayList<>();

  /** By how much its clock has differed from true time, since each true time. */
  final NavigableMap<Long, Long> offsets = new TreeMap<>(Map.of(Site.START, 0L));

  private final Deque<StoreRequest> requests = new ArrayDeque<>();
  private final List<Entry> journal = new ArrayList<>();
  private byte[] snapshot;
  private SitePlan snapshotPlan;
  private Backup backup;
  private boolean startsFromBackup;

  /** The true times between which what it had stored was lost with a restore. */
  private final NavigableMap<Long, Long> lost = new TreeMap<>();

  private final GatewaySabotage sabotage;
  private GatewayCore core;
  private boolean recovering;
  private boolean fallenBehind;
  private boolean fallenALittleBehind;
  private long offset;
  private long latest = Site.START;

  GatewayShell(Ordeal ordeal) {
    super(ordeal, 0);
    this.sabotage = new GatewaySabotage(ordeal.sabotage);
  }

  static void give(GatewayCore core, NodeRecord record, long time) {
    try {
      core.recover(RecordCodec.encode(record), time);
    } catch (WireFormatException e) {
      throw new AssertionError("a core wrote what is no record", e);
    }
  }

  long time() {
    return now() + offset;
  }

  /** The core is replaced, so that the nodes shake hands again and learn the time. */
  void setClockForward(long step) {
    boolean wasOn = isOn();
    powerOff();
    setOffset(offset + step);
    if (wasOn) {
      powerOn();
    }
  }

  /** With no clock chip it goes on from the latest time that it has stored. */
  void powerOnWithStaleClock() {
    if (!isOn()) {
      fallenBehind = true;
      fallenALittleBehind |= time() - latest < MINUTE;
      setOffset(latest - now());
      powerOn();
    }
  }

  void backUp() {
    backup =
        snapshot == null
            ? null
            : new Backup(now(), snapshot, snapshotPlan, List.copyOf(journal), news.size());
    ordeal.alarmCheck.backUp();
  }

  void restoreBackup() {
    if (backup == null) {
      return;
    }
    boolean wasOn = isOn();
    powerOff();
    snapshot = backup.snapshot();
    snapshotPlan = backup.plan();
    journal.clear();
    journal.addAll(backup.journal());
    news.subList(backup.news(), news.size()).clear();
    ordeal.alarmCheck.restoreBackup();
    lost.put(backup.time(), now());
    startsFromBackup = true;
    if (wasOn) {
      powerOn();
    }
  }

  boolean wasRestored() {
    return !lost.isEmpty();
  }

  /** Whether a restore may have taken the first records of this boot. */
  boolean mayLack(Life life) {
    return lost.entrySet().stream()
        .anyMatch(
            time ->
                life.start < time.getValue()
                    && life.made.stream()
                        .limit(3L * ordeal.site.channels().size() + 3)
                        .anyMatch(
                            made ->
                                ordeal.custody.arrivalOf(made) - offset
                                    >= time.getKey() - Math.abs(offset)));
  }

  @Override
  void provision(Settings next) {
    if (!next.limit().equals(settings.limit())) {
      ordeal.alarmCheck.limitChanged();
    }
    super.provision(next);
  }

  @Override
  boolean isOn() {
    return core != null;
  }

  @Override
  void boot() {
    GatewayCore.Port port = new GatewayCore.Port(ordeal.wiring.links(0), ordeal.wiring.medium());
    SitePlan plan = sabotage.plan(settings.plan());
    core = new GatewayCore(plan, List.of(port), ordeal.wiring.random(0), this, time());
    if (snapshot != null) {
      core.restore(recovered());
    }
    if (startsFromBackup) {
      core.expectLosses();
      startsFromBackup = false;
    }
    snapshot = core.snapshot();
    snapshotPlan = plan;
    journal.clear();
  }

  @Override
  void powerOff() {
    requests.clear();
    core = null;
  }

  boolean hasFallenBehind() {
    return fallenBehind;
  }

  /** By so little that a node's drift could explain it. */
  boolean hasFallenALittleBehind() {
    return fallenALittleBehind;
  }

  GatewayCore core() {
    return core;
  }

  @Override
  Told told() {
    return new Told(now(), offset, 0);
  }

  @Override
  boolean receive(byte[] frame, Told told) {
    advance();
    boolean authentic = core.receive(0, frame, time()).isPresent();
    work();
    return authentic;
  }

  @Override
  void work() {
    advance();
    while (diskFull == 0 && !requests.isEmpty()) {
      for (byte[] payload : core.stored(requests.remove(), time())) {
        NodeRecord record = Custody.decode(payload);
        journal.add(new Entry(time(), record));
        ordeal.custody.stored(record, time());
        ordeal.alarmCheck.stored(record);
        sabotage.stored(record, time()).forEach(this::show);
      }
    }
    ordeal.alarmCheck.endRound();
    long wake = core.wakeAt();
    wakeAt(wake == NEVER ? NEVER : Math.max(time(), wake) - offset);
  }

  @Override
  public void transmit(int port, int link, byte[] frame) {
    ordeal.air.transmit(this, link, frame);
  }

  @Override
  public void store(StoreRequest request) {
    requests.add(request);
  }

  @Override
  public void publish(News item) {
    if (!recovering) {
      sabotage.shown(item, time()).ifPresent(this::show);
    }
  }

  private void show(News item) {
    news.add(item);
    ordeal.silenceCheck.published(item);
    ordeal.alarmCheck.published(item);
  }

  private void advance() {
    latest = time();
    if (core.nextDeadline() <= time()) {
      journal.add(new Entry(time(), null));
    }
    core.advance(time());
  }

  private byte[] recovered() {
    recovering = true;
    GatewayCore earlier = new GatewayCore(snapshotPlan, List.of(), new Random(0), this, latest);
    earlier.restore(snapshot);
    for (Entry entry : ordeal.sabotage == Sabotage.NO_JOURNAL ? List.<Entry>of() : journal) {
      earlier.advance(entry.time());
      if (entry.record() != null) {
        give(earlier, entry.record(), entry.time());
      }
    }
    recovering = false;
    return earlier.snapshot();
  }

  private void setOffset(long newOffset) {
    offset = newOffset;
    offsets.put(now(), offset);
  }
}
