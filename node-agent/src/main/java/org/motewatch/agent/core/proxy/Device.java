package org.motewatch.agent.core.proxy;

import static org.motewatch.protocol.time.Micros.NEVER;
import static org.motewatch.protocol.time.Micros.SECOND;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.motewatch.agent.core.NodeConfig;
import org.motewatch.agent.core.screen.ChannelSetup;
import org.motewatch.protocol.time.Micros;

/**
 * Turns one device's messages into samples. Its core runs for as long as the device keeps to its
 * own rhythm, and then stops, so that the gateway finds it silent.
 */
final class Device {
  static final int MOST_CHANNELS = 16;

  /** The values of one report may come in several messages, this near to each other. */
  private static final long ONE_REPORT = 2 * SECOND;

  /**
   * A batch's time is pulled towards its arrival by one part in so many, which evens out delays.
   */
  private static final int STEADINESS = 16;

  private final ProxyConfig config;
  private final NodeConfig site;
  private final Berth berth;
  private final String id;
  private final String name;
  private final List<ChannelSetup> channels = new ArrayList<>();
  private final Map<String, Double> held = new HashMap<>();

  /** The channels whose held values came after the last sample. */
  private final Set<String> unsampled = new HashSet<>();

  private Rhythm rhythm;
  private String stamp = "";

  /** These are NEVER where there is none. */
  private long heard = NEVER;

  private long sampleAt = NEVER;
  private long quietAt = NEVER;
  private long nextBatch = NEVER;
  private long echoed = NEVER;

  /** Whether the next sample holds a message or a retained value, and is no mere repeat. */
  private boolean fresh;

  /** One that was awake is given its usual time to speak again. */
  Device(ProxyConfig config, NodeConfig site, Berth berth, Seat seat, long now) {
    this.config = config;
    this.site = site;
    this.berth = berth;
    this.id = seat.device();
    this.name = seat.name();
    this.rhythm = seat.rhythm();
    seat.channels().forEach(this::adopt);
    if (seat.awake()) {
      berth.run(setup(site.period(), Math.max(site.heartbeat(), rhythm.patience()), 0), now);
      quietAt = rhythm.isStranger() ? now + rhythm.patience() : NEVER;
    }
  }

  Seat seat() {
    return new Seat(
        id,
        name,
        channels.stream().map(one -> one.profile().name()).toList(),
        rhythm,
        berth.running() != null);
  }

  /** False if it has no room for that channel. */
  boolean adopt(String channel) {
    if (!has(channel) && channels.size() < MOST_CHANNELS) {
      channels.add(
          new ChannelSetup(config.profiles().apply(channel), config.limitsOf(id, channel)));
    }
    return has(channel);
  }

  /**
   * What the broker has kept proves nothing, but completes the device's next word after a restart.
   * Only a value past a limit is sampled without that word, since an alarm cannot wait for it.
   */
  void recall(Map<String, Double> values, long now) {
    values.forEach(
        (channel, value) -> {
          if (has(channel)
              && !unsampled.contains(channel)
              && config.isPastLimit(id, channel, value)) {
            held.put(channel, value);
            sampleSoon(now);
          } else if (heard == NEVER && has(channel)) {
            held.putIfAbsent(channel, value);
          }
        });
  }

  void hear(Message.Values message, long now) {
    if (isRepeat(message.stamp()) || (message.stamp().isEmpty() && isEcho(message.values(), now))) {
      return;
    }
    message
        .values()
        .forEach(
            (channel, value) -> held.compute(channel, (any, old) -> has(channel) ? value : null));
    unsampled.addAll(message.values().keySet());
    sampleSoon(now);
  }

  private void sampleSoon(long now) {
    if (!fresh) {
      long gathering = Math.min(ONE_REPORT, site.period() / 2);
      // Round ticks are short on the wire.
      sampleAt = Micros.floor(now + gathering, Math.max(1, gathering / 2));
      fresh = true;
    }
  }

  void hear(Message.Samples message, long now) {
    if (isRepeat(message.stamp())) {
      return;
    }
    long interval = message.interval();
    long length = message.samples().size() * interval;
    long tick = now - length;
    if (nextBatch != NEVER && Math.abs(tick - nextBatch) < length / 2) {
      tick = nextBatch + (tick - nextBatch) / STEADINESS;
    }
    nextBatch = tick + length;
    sampleAt = NEVER;
    long lag = length + length / 2 + interval;
    Boot boot = berth.run(setup(interval, site.heartbeat(), lag), tick - interval);
    for (int i = 0; boot != null && i < message.samples().size(); i++) {
      Map<String, Double> values = message.samples().get(i);
      boot.sample(tick + i * interval, values, values.keySet());
    }
    noteHeard(now);
    quietAt = now + lag + site.heartbeat() / 2;
  }

  void advance(long now) {
    while (Math.min(sampleAt, quietAt) <= now) {
      if (sampleAt <= quietAt) {
        sample(sampleAt);
      } else {
        fallQuiet();
      }
    }
    Boot boot = berth.running();
    if (boot != null) {
      boot.advance(now);
    }
  }

  /** A mere repeat can wait for the end of the window. */
  long wakeAt() {
    Boot boot = berth.running();
    return Math.min(
        Math.min(fresh ? sampleAt : NEVER, quietAt), boot == null ? NEVER : boot.wakeAt());
  }

  /** Heard once and never again, it was noise on a line, or a sensor that passed by. */
  boolean wasPasserBy() {
    return rhythm.isStranger() && berth.running() == null && !fresh;
  }

  private void sample(long tick) {
    // A device that keeps to the period is not repeated just before its next message.
    sampleAt = tick + site.period() + (fresh ? site.period() / 4 : 0);
    if (fresh) {
      fresh = false;
      if (!unsampled.isEmpty()) {
        noteHeard(tick);
      }
      if (rhythm.isStranger() && config.isPastLimit(id, held)) {
        // It must not be forgotten as one that passed by, since that would end its alarm.
        rhythm = rhythm.after(1);
      }
      quietAt = tick + rhythm.patience();
      if (!config.isWorthWatching(id, held)) {
        Optional.ofNullable(berth.running()).ifPresent(boot -> boot.loseSensors(tick));
        unsampled.clear();
        fallQuiet();
        return;
      }
      berth.run(heldSetup(), Micros.floor(tick - 1, site.period()));
    }
    Boot boot = berth.running();
    if (boot != null) {
      boot.sample(tick, held, unsampled);
    }
    unsampled.clear();
  }

  private void noteHeard(long now) {
    rhythm = heard == NEVER ? rhythm : rhythm.after(now - heard);
    heard = now;
  }

  private void fallQuiet() {
    berth.stop();
    sampleAt = fresh ? sampleAt : NEVER;
    quietAt = NEVER;
  }

  private boolean isRepeat(String newStamp) {
    boolean repeat = !newStamp.isEmpty() && newStamp.equals(stamp);
    stamp = newStamp;
    return repeat;
  }

  /**
   * A bridge that restarts says again what it last heard, even of a dead device. A live one goes
   * on.
   */
  private boolean isEcho(Map<String, Double> values, long now) {
    if (berth.running() != null || fresh || !held.entrySet().containsAll(values.entrySet())) {
      return false;
    }
    boolean first = echoed == NEVER || now - echoed > rhythm.patience();
    echoed = now;
    return first;
  }

  private boolean has(String channel) {
    return channels.stream().anyMatch(one -> one.profile().name().equals(channel));
  }

  private Boot.Setup heldSetup() {
    List<ChannelSetup> holding =
        channels.stream()
            .map(one -> new ChannelSetup(one.profile().asHeld(), one.limits()))
            .toList();
    return new Boot.Setup(name, holding, site.period(), site.heartbeat(), 0);
  }

  private Boot.Setup setup(long period, long heartbeat, long lag) {
    return new Boot.Setup(name, List.copyOf(channels), period, heartbeat, lag);
  }
}
