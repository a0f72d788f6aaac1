package org.motewatch.testbed.ordeal;

import static org.motewatch.protocol.time.Micros.MILLISECOND;

import org.motewatch.gateway.core.news.News;

/** Each reading that arrives exactly must bear the time that the gateway's clock showed for it. */
final class TimeCheck {
  /** A crystal's error, and the greatest drift that a node will believe of its parent. */
  private static final double GREATEST_RATE = NodeShell.GREATEST_DRIFT + 500e-6;

  private final Ordeal ordeal;

  TimeCheck(Ordeal ordeal) {
    this.ordeal = ordeal;
  }

  /** Each hop adds its delay, and the crystals drift while nobody is told the time. */
  static long allowance(Ordeal ordeal, int hops, long sinceTold) {
    return hops * (ordeal.air.longestDelay() + MILLISECOND / 100)
        + (long) (GREATEST_RATE * (double) sinceTold);
  }

  void check() {
    for (News item : ordeal.gateway.news) {
      if (item instanceof News.Enclosure exact
          && exact.status() == News.Status.CONFIRMED
          && exact.from() == exact.to()
          && exact.low() == exact.high()
          && !wasRead(exact.node(), exact.channel(), exact.from(), exact.low())) {
        ordeal.broken(
            Promise.TIME,
            "nothing was read at %.3f s that fits %s",
            Ordeal.seconds(exact.from()),
            exact);
      }
    }
  }

  boolean wasRead(String node, String channel, long time, double value) {
    int index =
        ordeal.site.channels().stream().map(one -> one.profile().name()).toList().indexOf(channel);
    return ordeal.lives.stream()
        .anyMatch(life -> Site.nameOf(life.node).equals(node) && wasRead(life, index, time, value));
  }

  private boolean wasRead(Life life, int channel, long time, double value) {

    for (Life.Sample sample : life.samples) {
      if (Math.abs(sample.values()[channel] - value) <= ordeal.site.rounding(channel)
          && isDatedWell(life, sample, time)) {
        return true;
      }
    }
    return false;
  }

  /** By what the node had been told when it read, or was told before it reported. */
  private boolean isDatedWell(Life life, Life.Sample sample, long dated) {
    return life.told.entrySet().stream()
        .anyMatch(
            mark -> {
              Shell.Told told = mark.getValue();
              long heard = life.start + mark.getKey();
              long drifting = Math.abs(heard - told.read()) + Math.abs(sample.time() - heard);
              return Math.abs(dated - sample.time() - told.offset())
                  <= allowance(ordeal, told.hops(), drifting);
            });
  }
}
