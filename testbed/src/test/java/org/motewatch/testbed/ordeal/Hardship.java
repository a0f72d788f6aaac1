package org.motewatch.testbed.ordeal;

import static org.motewatch.protocol.time.Micros.DAY;
import static org.motewatch.protocol.time.Micros.SECOND;

import java.util.ArrayList;
import java.util.List;
import java.util.random.RandomGenerator;

/** Something that befalls one station for a while. */
record Hardship(Sort sort, int station, long from, long until) {
  enum Sort {
    CUT_OFF,
    POWER_CUT,
    FULL_DISK,
    /** A node loses power again and again. */
    BROWNOUT,
    SHUTDOWN,
    NEW_CARD,
    /** A node's owner makes it speak for another. */
    FORGERY,
    /** The site is provisioned with other routes, and all stations restart. */
    NEW_ROUTES,
    CLOCK_SET_FORWARD,
    /** The gateway loses power, and has no clock chip. */
    STALE_CLOCK
  }

  private static final List<Sort> COMMON = List.of(Sort.CUT_OFF, Sort.POWER_CUT, Sort.FULL_DISK);

  /** Longer than the gateway waits for a record. */
  private static final double LONGEST = 2 * DAY;

  /** All are over before the readings end. */
  static List<Hardship> of(Site site, RandomGenerator random) {
    List<Hardship> all = new ArrayList<>();
    for (int left = random.nextInt(1, 10); left > 0; left--) {
      Sort sort = Site.pick(random, random.nextBoolean() ? COMMON : List.of(Sort.values()));
      long length =
          (long)
              (Math.min(LONGEST, 0.3 * (double) site.duration())
                  * StrictMath.pow(random.nextDouble(), 3));
      long from =
          Site.START
              + (random.nextInt(8) == 0
                  ? random.nextLong(SECOND / 10)
                  : random.nextLong(site.duration() * 9 / 10 - length));
      int station =
          switch (sort) {
            case CUT_OFF, POWER_CUT, FULL_DISK -> random.nextInt(site.nodes() + 1);
            case NEW_ROUTES, CLOCK_SET_FORWARD, STALE_CLOCK -> 0;
            default -> random.nextInt(site.nodes()) + 1;
          };
      all.add(new Hardship(sort, station, from, from + length));
    }
    // New routes could make a forger a rightful relay.
    if (all.stream().anyMatch(hardship -> hardship.sort == Sort.NEW_ROUTES)) {
      all.removeIf(hardship -> hardship.sort == Sort.FORGERY);
    }
    return all;
  }

  void schedule(Ordeal ordeal, RandomGenerator random) {
    Shell shell = ordeal.stations.get(station);
    ordeal.agenda.at(from, () -> begin(ordeal, shell, random));
    ordeal.agenda.at(until, () -> end(ordeal, shell));
  }

  @Override
  public String toString() {
    return "%s at %d from %.3f to %.3f s"
        .formatted(sort, station, Ordeal.seconds(from), Ordeal.seconds(until));
  }

  private void begin(Ordeal ordeal, Shell shell, RandomGenerator random) {
    switch (sort) {
      case CUT_OFF -> shell.cutOff++;
      case FULL_DISK -> shell.diskFull++;
      case POWER_CUT, STALE_CLOCK -> shell.powerOff();
      case BROWNOUT ->
          random
              .longs(random.nextInt(2, 14), from, until + 1)
              .forEach(
                  time ->
                      ordeal.agenda.at(
                          time,
                          () -> {
                            shell.powerOff();
                            shell.powerOn();
                          }));
      case SHUTDOWN -> ((NodeShell) shell).shutDown();
      case NEW_CARD -> ((NodeShell) shell).reflash();
      case FORGERY ->
          ordeal.site.routes().keySet().stream()
              .filter(victim -> !ordeal.wiring.speaksFor(station, victim))
              .findFirst()
              .ifPresent(((NodeShell) shell)::forge);
      case NEW_ROUTES -> reroute(ordeal, random);
      case CLOCK_SET_FORWARD -> ordeal.gateway.setClockForward(until - from);
    }
  }

  private void end(Ordeal ordeal, Shell shell) {
    switch (sort) {
      case CUT_OFF -> shell.cutOff--;
      case FULL_DISK -> shell.diskFull--;
      case STALE_CLOCK -> ordeal.gateway.powerOnWithStaleClock();
      default -> shell.powerOn();
    }
    if (shell.isOn()) {
      shell.work();
    }
  }

  private static void reroute(Ordeal ordeal, RandomGenerator random) {
    List<Shell> running = ordeal.stations.stream().filter(Shell::isOn).toList();
    running.forEach(Shell::powerOff);
    ordeal.wiring.reroute(Site.routes(ordeal.site.nodes(), random));
    running.forEach(Shell::powerOn);
  }
}
