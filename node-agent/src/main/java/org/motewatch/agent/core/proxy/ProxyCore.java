package org.motewatch.agent.core.proxy;

import static org.motewatch.protocol.time.Micros.NEVER;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Consumer;
import java.util.random.RandomGenerator;
import org.motewatch.agent.core.NodeConfig;
import org.motewatch.agent.core.NodeCore;
import org.motewatch.protocol.time.Dating;

/**
 * Gives each device that its sources hear a node number and a core, whose records go into the
 * outbox of the proxy's own. It is driven like that one, and after it. Not thread-safe.
 */
public final class ProxyCore {
  /** In characters, which may have three bytes each. The gateway may add the proxy's name. */
  private static final int LONGEST_NAME = 64;

  private record Joined(int place, Device device, Throttle throttle) {}

  private final NodeCore proxy;
  private final NodeConfig site;
  private final ProxyConfig config;
  private final RandomGenerator random;
  private final List<Berth> berths = new ArrayList<>();
  private final Map<String, Joined> devices = new LinkedHashMap<>();
  private final Deque<Integer> vacant = new ArrayDeque<>();

  /** Vacant places of which the gateway has not been told in this boot. */
  private final Set<Integer> unannounced = new TreeSet<>();

  private final Consumer<Skip> skipped;
  private Optional<Dating> dating = Optional.empty();
  private long handshakes;
  private long changes;

  /** Starts with the proxy's own core, at tick 0, from what {@link #seats} last gave. */
  public ProxyCore(
      NodeCore proxy,
      NodeConfig site,
      ProxyConfig config,
      List<Seat> seats,
      RandomGenerator random,
      Consumer<Skip> skipped) {
    this.proxy = proxy;
    this.site = site;
    this.config = config;
    this.random = random;
    this.skipped = skipped;
    for (Seat seat : seats.subList(0, Math.min(seats.size(), config.mostDevices()))) {
      int place = addBerth();
      String device = seat.device();
      if (device.isEmpty()
          || config.excludes(device)
          || !config.nameOf(device).equals(seat.name())) {
        vacate(place);
      } else {
        seat(place, seat, 0);
      }
    }
  }

  public void hear(Message message, long now) {
    Joined joined = devices.get(message.device());
    if (joined != null) {
      joined.device().advance(now);
    }
    if (message instanceof Message.Values values) {
      admit(message.device(), values.values(), now).ifPresent(device -> device.hear(values, now));
    } else if (message instanceof Message.Samples samples) {
      Map<String, Double> all = new LinkedHashMap<>();
      samples.samples().forEach(all::putAll);
      admit(message.device(), all, now).ifPresent(device -> device.hear(samples, now));
    } else if (message instanceof Message.Recollection old) {
      (config.isPastLimit(old.device(), old.values())
              ? admit(old.device(), old.values(), now)
              : Optional.ofNullable(joined).map(Joined::device))
          .ifPresent(device -> device.recall(old.values(), now));
    } else if (joined != null) {
      devices.remove(message.device());
      vacate(joined.place());
    }
  }

  public void advance(long now) {
    for (Iterator<Joined> all = devices.values().iterator(); all.hasNext(); ) {
      Joined joined = all.next();
      joined.device().advance(now);
      if (joined.device().wasPasserBy()) {
        all.remove();
        vacate(joined.place());
      }
    }
    if (!dating.equals(proxy.dating())) {
      dating = proxy.dating();
      berths.stream()
          .map(Berth::running)
          .filter(Objects::nonNull)
          .forEach(boot -> boot.learnTime(dating.orElseThrow(), handshakes != proxy.handshakes()));
      handshakes = proxy.handshakes();
    }
    unannounced.removeIf(place -> berths.get(place).vacate(now));
  }

  public long wakeAt() {
    long wake = dating.equals(proxy.dating()) ? NEVER : 0;
    for (Joined joined : devices.values()) {
      wake = Math.min(wake, joined.device().wakeAt());
    }
    return wake;
  }

  /** Every device reports at once. Returns what the next start is to be given. */
  public List<Seat> stop(long now) {
    advance(now);
    List<Seat> seats = seats();
    berths.forEach(Berth::stop);
    return seats;
  }

  /** Once this has grown, {@link #seats} must be on disk before any further record is. */
  public long changes() {
    return changes;
  }

  /** One for each number that was ever given out, from the first. */
  public List<Seat> seats() {
    List<Seat> seats = new ArrayList<>(Collections.nCopies(berths.size(), Seat.VACANT));
    devices.values().forEach(joined -> seats.set(joined.place(), joined.device().seat()));
    return seats;
  }

  /** The device that is to hear of these values, which joins if it is new. */
  private Optional<Device> admit(String id, Map<String, Double> values, long now) {
    Joined joined = devices.get(id);
    if (joined == null) {
      if (config.excludes(id) || !config.isWorthWatching(id, values)) {
        return Optional.empty();
      } else if (!isName(id) || !values.keySet().stream().allMatch(ProxyCore::isName)) {
        return skip(Skip.BAD_NAME);
      } else if (devices.size() == config.mostDevices()) {
        return skip(Skip.TOO_MANY_DEVICES);
      }
      joined = join(id, now);
    }
    if (!joined.throttle().admits(now)) {
      return skip(Skip.FLOOD);
    }
    for (Map.Entry<String, Double> value : values.entrySet()) {
      if (!isName(value.getKey())) {
        skipped.accept(Skip.BAD_NAME);
      } else if (!value.getValue().isNaN() && !joined.device().adopt(value.getKey())) {
        skipped.accept(Skip.TOO_MANY_CHANNELS);
      }
    }
    return Optional.of(joined.device());
  }

  private Optional<Device> skip(Skip why) {
    skipped.accept(why);
    return Optional.empty();
  }

  private Joined join(String id, long now) {
    int place = vacant.isEmpty() ? addBerth() : vacant.remove();
    unannounced.remove(place);
    return seat(place, new Seat(id, config.nameOf(id), List.of(), Rhythm.UNKNOWN, false), now);
  }

  private Joined seat(int place, Seat seat, long now) {
    Joined joined =
        new Joined(place, new Device(config, site, berths.get(place), seat, now), new Throttle());
    devices.put(seat.device(), joined);
    return joined;
  }

  private int addBerth() {
    berths.add(new Berth(proxy, site, config.first() + berths.size(), random, () -> changes++));
    return berths.size() - 1;
  }

  private void vacate(int place) {
    berths.get(place).stop();
    vacant.add(place);
    unannounced.add(place);
  }

  /** Whether a device or a channel may be called so. */
  public static boolean isName(String text) {
    return !text.isBlank()
        && text.length() <= LONGEST_NAME
        && text.codePoints()
            .noneMatch(
                c -> Character.isISOControl(c) || Character.getType(c) == Character.SURROGATE);
  }
}
