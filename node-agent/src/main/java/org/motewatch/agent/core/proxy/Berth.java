package org.motewatch.agent.core.proxy;

import static org.motewatch.protocol.time.Micros.MILLISECOND;

import java.util.List;
import java.util.random.RandomGenerator;
import org.jspecify.annotations.Nullable;
import org.motewatch.agent.core.NodeConfig;
import org.motewatch.agent.core.NodeCore;
import org.motewatch.agent.core.relay.Outbox;

/** One of a proxy's node numbers, with the core that runs under it at present. */
final class Berth {
  private final NodeCore proxy;
  private final NodeConfig site;
  private final int number;
  private final RandomGenerator random;
  private final Runnable onChange;

  private long lastStart = Long.MIN_VALUE;
  private @Nullable Boot running;

  /** {@code onChange} is told whenever a core starts or stops. */
  Berth(NodeCore proxy, NodeConfig site, int number, RandomGenerator random, Runnable onChange) {
    this.proxy = proxy;
    this.site = site;
    this.number = number;
    this.random = random;
    this.onChange = onChange;
  }

  @Nullable Boot running() {
    return running;
  }

  /**
   * The core that runs like this, started at about the given tick if need be. There is none while
   * the outbox has no room for a new description.
   */
  @Nullable Boot run(Boot.Setup setup, long start) {
    if (running != null && running.setup().equals(setup)) {
      return running;
    }
    stop();
    Outbox outbox = proxy.outboxOf(number, random.nextInt());
    if (outbox.isFull()) {
      return null;
    }

    // The gateway orders a node's boots by their starts.
    lastStart = Math.max(lastStart + MILLISECOND, start);
    running = new Boot(site, setup, outbox, lastStart);
    if (proxy.dating().isPresent()) {
      running.learnTime(proxy.dating().get(), false);
    }
    onChange.run();
    return running;
  }

  void stop() {
    if (running != null) {
      running.stop();
      running = null;
      onChange.run();
    }
  }

  /**
   * Tells the gateway, by a boot with no name, that the device has left. False if it cannot yet.
   */
  boolean vacate(long now) {
    stop();
    boolean said =
        proxy.dating().isPresent()
            && run(new Boot.Setup("", List.of(), site.period(), site.heartbeat(), 0), now) != null;
    running = null;
    return said;
  }
}
