package org.motewatch.testbed.ordeal;

import static org.motewatch.protocol.time.Micros.DAY;
import static org.motewatch.protocol.time.Micros.SECOND;

import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;

/** One site, with the real cores, through the hardships of one seed. */
final class Ordeal {
  /** For the outboxes to drain, once the readings have ended and the air is calm. */
  private static final long PATIENCE = 3 * DAY;

  final Agenda agenda = new Agenda();
  final Site site;
  final Sabotage sabotage;
  final Wiring wiring;
  final BadAir air;
  final List<Hardship> hardships;
  final Settings firstSettings;
  final List<Upheaval> upheavals;
  final GatewayShell gateway;
  final List<NodeShell> nodes = new ArrayList<>();
  final List<Shell> stations = new ArrayList<>();
  final List<Life> lives = new ArrayList<>();
  final Custody custody = new Custody(this);
  final SilenceCheck silenceCheck = new SilenceCheck(this);
  final SealCheck sealCheck = new SealCheck(this);
  final AlarmCheck alarmCheck = new AlarmCheck(this);
  final RadioCheck radioCheck = new RadioCheck(this);

  private final Map<Promise, String> broken = new EnumMap<>(Promise.class);
  private final String description;

  Ordeal(long seed, Sabotage sabotage) {
    this(seed, sabotage, false);
  }

  /** With upheavals the limit is often crossed, and the promises on the history do not apply. */
  Ordeal(long seed, Sabotage sabotage, boolean withUpheavals) {
    SplittableRandom random = new SplittableRandom(seed);
    this.sabotage = sabotage;
    this.site = Site.of(random.split());
    this.wiring = new Wiring(site, sabotage, random.nextLong());
    this.air = new BadAir(this, random.split());
    this.hardships = Hardship.of(site, random.split());
    SplittableRandom owner = new SplittableRandom(~seed);
    this.firstSettings = withUpheavals ? Settings.any(site, owner) : Settings.usual(site);
    this.upheavals = withUpheavals ? Upheaval.of(site, owner) : List.of();
    this.gateway = new GatewayShell(this);
    site.routes().keySet().forEach(node -> nodes.add(new NodeShell(this, node, random.split())));
    stations.add(gateway);
    stations.addAll(nodes);
    hardships.forEach(hardship -> hardship.schedule(this, random.split()));
    upheavals.forEach(upheaval -> upheaval.schedule(this, owner));
    this.description =
        "seed "
            + seed
            + ": "
            + site
            + ", "
            + firstSettings
            + ", "
            + air
            + ", "
            + hardships
            + upheavals;
  }

  /** The first sign of each promise that was broken. */
  Map<Promise, String> run() {
    stations.forEach(Shell::powerOn);
    agenda.runUntil(site.end(), () -> false);
    long lastReading = gateway.time();
    air.calm();
    gateway.core().stopAfter(lastReading);
    nodes.forEach(NodeShell::finish);
    agenda.runUntil(site.end() + PATIENCE, () -> nodes.stream().allMatch(NodeShell::isDrained));
    agenda.runUntil(agenda.now() + 2 * gateway.settings.plan().windows().length(), () -> false);
    alarmCheck.check();
    gateway.core().finish(lastReading, gateway.time());

    sealCheck.checkOrigins();
    new ValueCheck(this).check();
    if (upheavals.isEmpty()) {
      custody.checkAllArrived();
      lives.forEach(life -> new EnclosureCheck(this, life).check());
      new TimeCheck(this).check();
      silenceCheck.compareWithNoOutage(lastReading);
    } else {
      broken.keySet().removeAll(List.of(Promise.NOTHING_LOST, Promise.SILENCE));
    }
    return broken;
  }

  @SuppressWarnings("AnnotateFormatMethod") // That annotation is not on the class path.
  void broken(Promise promise, String format, Object... values) {
    broken.computeIfAbsent(promise, any -> format.formatted(values));
  }

  static double seconds(long time) {
    return (double) (time - Site.START) / (double) SECOND;
  }

  @Override
  public String toString() {
    return description;
  }
}
