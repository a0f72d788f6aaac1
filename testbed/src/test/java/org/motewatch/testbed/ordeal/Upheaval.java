package org.motewatch.testbed.ordeal;

import java.util.ArrayList;
import java.util.List;
import java.util.random.RandomGenerator;

/** Something that the owner does, and that is known to lose history or to change its windows. */
record Upheaval(Sort sort, long from, long until, Settings settings) {
  enum Sort {
    /** A backup is made, and later restored. */
    RESTORE,
    /** The gateway gets another period, and most nodes some time later. */
    NEW_PERIOD,
    /** Likewise with another limit too. */
    NEW_LIMIT
  }

  /** One after the other, and over in time for the site to come right. */
  static List<Upheaval> of(Site site, RandomGenerator random) {
    long[] times =
        random
            .longs(2L * random.nextInt(1, 4), Site.START, Site.START + site.duration() * 7 / 10)
            .sorted()
            .toArray();
    List<Upheaval> all = new ArrayList<>();
    for (int i = 0; i < times.length; i += 2) {
      all.add(
          new Upheaval(
              Site.pick(random, List.of(Sort.values())),
              times[i],
              times[i + 1],
              Settings.any(site, random)));
    }
    return all;
  }

  void schedule(Ordeal ordeal, RandomGenerator random) {
    GatewayShell gateway = ordeal.gateway;
    if (sort == Sort.RESTORE) {
      ordeal.agenda.at(from, gateway::backUp);
      ordeal.agenda.at(until, gateway::restoreBackup);
      return;
    }
    ordeal.agenda.at(
        from,
        () ->
            gateway.provision(
                sort == Sort.NEW_LIMIT
                    ? settings
                    : gateway.settings.atPaceOf(ordeal.site, settings)));
    for (NodeShell node : ordeal.nodes) {
      if (random.nextInt(4) > 0) {
        ordeal.agenda.at(random.nextLong(from, until + 1), () -> node.provision(gateway.settings));
      }
    }
  }

  @Override
  public String toString() {
    return "%s from %.3f to %.3f s (%s)"
        .formatted(sort, Ordeal.seconds(from), Ordeal.seconds(until), settings);
  }
}
