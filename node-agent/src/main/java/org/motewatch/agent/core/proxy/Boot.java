package org.motewatch.agent.core.proxy;

import java.util.List;
import java.util.Map;
import java.util.Set;
import org.motewatch.agent.core.NodeConfig;
import org.motewatch.agent.core.ReporterFactory;
import org.motewatch.agent.core.Sampling;
import org.motewatch.agent.core.relay.Outbox;
import org.motewatch.agent.core.relay.SendSlot;
import org.motewatch.agent.core.screen.ChannelSetup;
import org.motewatch.protocol.time.Dating;

/** One boot of a device's core. All ticks that it is given are the proxy's. */
final class Boot {
  /**
   * What a boot says of itself, and cannot change.
   *
   * @param lag how far it stays behind the present, since its samples come that late
   */
  record Setup(String name, List<ChannelSetup> channels, long period, long heartbeat, long lag)
      implements Sampling.Carrier {}

  /** As for a node with no relay, so that a device reports just what it would in a replay. */
  private static final SendSlot OWN_HEARTBEATS = new SendSlot(0, 1);

  private final Setup setup;
  private final Sampling sampling;
  private final long start;
  private long reached;

  Boot(NodeConfig site, Setup setup, Outbox outbox, long start) {
    this.setup = setup;
    this.start = start;
    this.reached = start;
    NodeConfig config =
        new NodeConfig(
            setup.name(),
            site.links(),
            site.medium(),
            OWN_HEARTBEATS,
            site.scheme(),
            site.windows(),
            site.theta(),
            setup.period(),
            setup.heartbeat(),
            setup.channels(),
            site.outboxBytes());
    this.sampling = new Sampling(config, outbox, ReporterFactory.BUILT_IN, setup);
  }

  Setup setup() {
    return setup;
  }

  /**
   * One whose tick has passed is taken as soon as can be.
   *
   * @param read the channels whose values are new, and no mere repeats
   */
  void sample(long tick, Map<String, Double> values, Set<String> read) {
    double[] row = new double[setup.channels().size()];
    long repeats = 0;
    for (int c = 0; c < row.length; c++) {
      String channel = setup.channels().get(c).profile().name();
      row[c] = values.getOrDefault(channel, Double.NaN);
      repeats |= read.contains(channel) ? 0 : 1L << c;
    }
    reached = Math.max(reached + 1, tick);
    sampling.sample(reached - start, row, repeats);
  }

  void loseSensors(long tick) {
    reached = Math.max(reached + 1, tick);
    sampling.loseSensors(reached - start);
  }

  void advance(long now) {
    while (wakeAt() <= now) {
      reached = Math.max(reached, start + sampling.wakeAt());
      sampling.advance(reached - start);
    }
  }

  long wakeAt() {
    return start + sampling.wakeAt() + setup.lag();
  }

  void learnTime(Dating dating, boolean afterHandshake) {
    if (afterHandshake) {
      sampling.welcomed();
    }
    sampling.learnTime(reached - start, dating.timeAt(reached));
  }

  void stop() {
    sampling.stop(reached + 1 - start);
  }
}
