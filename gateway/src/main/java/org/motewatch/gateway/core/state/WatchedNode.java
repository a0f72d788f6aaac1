package org.motewatch.gateway.core.state;

import static org.motewatch.protocol.time.Micros.NEVER;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.motewatch.gateway.core.plan.Member;
import org.motewatch.gateway.core.plan.Reasoning;
import org.motewatch.gateway.core.plan.SitePlan;
import org.motewatch.gateway.core.plan.Stage;
import org.motewatch.gateway.core.receive.Delivery;
import org.motewatch.gateway.core.receive.Description;
import org.motewatch.gateway.core.snapshot.StateIo;
import org.motewatch.profiles.model.ChannelCatalogue;
import org.motewatch.profiles.model.Quantity;
import org.motewatch.protocol.record.Gap;
import org.motewatch.protocol.record.Item;
import org.motewatch.protocol.record.LastReading;
import org.motewatch.protocol.record.NodeInfo;
import org.motewatch.protocol.record.NodeRecord;
import org.motewatch.protocol.record.Report;
import org.motewatch.protocol.time.Windows;

/** One node, as the windows judged so far have shown it. */
public final class WatchedNode {
  private static final int SKETCH_DIMENSIONS = 20;

  public final Member member;

  /** Whether it is in a room of its own, of whose air its neighbours know nothing. */
  public final boolean apart;

  /** Its channels, in the order of its present description. */
  public final ArrayList<Series> channels = new ArrayList<>();

  /** Channels that its latest description no longer has; their episodes are to be closed. */
  public final List<Series> dropped = new ArrayList<>();

  /** A few numbers that lie close for nodes whose readings have moved together. */
  public final float[] sketch = new float[SKETCH_DIMENSIONS];

  /** The nodes that it is compared with, nearest first. */
  public final List<Integer> neighbours = new ArrayList<>();

  public int group;
  public long period;
  public long heartbeat;
  public long lastReport;
  public long bootTime;

  /** The incident that says it is silent; empty if none. */
  public String silenceCase = "";

  /** The event of its zone having left its course; empty if none. */
  public String zoneCase = "";

  /** Whether this window brought a report, so that its ranges are received and not just assumed. */
  public boolean reported;

  private final ChannelCatalogue catalogue;
  private final Reasoning reasoning;
  private final Series dewPoint = new Series(this, DewPoint.PROFILE);
  private final List<Series> series = new ArrayList<>();
  private Description description = new Description();
  private int boot = -1;
  private int temperature = -1;
  private int humidity = -1;

  public WatchedNode(Member member, SitePlan plan, long start) {
    this.member = member;
    this.apart = plan.isApart(member.id());
    this.catalogue = plan.channels();
    this.reasoning = plan.reasoning();
    this.heartbeat = plan.heartbeat();
    this.lastReport = start;
  }

  public String name() {
    return member.name();
  }

  /** Its channels, and then its dew point if it has one. */
  public List<Series> series() {
    return series;
  }

  public @Nullable Series series(String channel) {
    for (Series one : series) {
      if (one.name().equals(channel)) {
        return one;
      }
    }
    return null;
  }

  public Description description() {
    return description;
  }

  public boolean hasDewPoint() {
    return temperature >= 0 && humidity >= 0;
  }

  public Series dewPoint() {
    return dewPoint;
  }

  public boolean isDewPoint(Series one) {
    return one == dewPoint;
  }

  public Series temperature() {
    return channels.get(temperature);
  }

  public Series humidity() {
    return channels.get(humidity);
  }

  /** The dew point in Celsius if its two channels were lower by so much, each in its own unit. */
  public double dewPointLess(double temperatureChange, double humidityChange) {
    return DewPoint.of(
        temperature().toStandard.applyAsDouble(temperature().track.value - temperatureChange),
        humidity().toStandard.applyAsDouble(humidity().track.value - humidityChange));
  }

  /** The other half of the dew point, if this channel is one half. */
  public @Nullable Series partnerOf(Series channel) {
    if (!hasDewPoint()) {
      return null;
    } else if (channel.equals(temperature())) {
      return humidity();
    }
    return channel.equals(humidity()) ? temperature() : null;
  }

  /** How long it may be quiet, or a channel without readings, before that is a fault. */
  public long patience(Windows windows) {
    return patience(heartbeat, period, windows);
  }

  public static long patience(long heartbeat, long period, Windows windows) {
    return Math.max(heartbeat, 4 * period) + 2 * windows.length();
  }

  public void beginWindow(long start) {
    reported = false;
    channels.forEach(channel -> channel.track.begin(start));
  }

  /** Returns true if that completed a description. */
  public boolean add(Delivery delivery) {
    NodeRecord record = delivery.record();
    if (record instanceof NodeInfo) {
      boot = record.origin().boot();
      description = new Description();
      bootTime = delivery.bootTime();
      lastReport = Math.max(lastReport, bootTime);
      interrupt(bootTime);
    }
    if (record.origin().boot() != boot) {
      return false;
    } else if (!description.isComplete()) {
      description.add(record);
      return description.isComplete() && adoptDescription();
    } else if (record instanceof Report report) {
      reported = true;
      lastReport = delivery.dating().timeAt(report.tick());
      for (Item item : report.items()) {
        if (reasoning.uses(Stage.REGRESS)
            || item instanceof Item.Range
            || item instanceof Item.End) {
          channels.get(item.channel()).track.add(item, description, delivery.dating());
        }
      }
      long onset = firstDeparture();
      for (LastReading reading : report.latest()) {
        channels.get(reading.channel()).track.add(reading, description, delivery.dating(), onset);
      }
    } else if (record instanceof Gap gap) {
      interrupt(delivery.dating().timeAt(gap.from()));
    }
    return false;
  }

  /** Whether the record belongs to the boot that {@link #channels} describes. */
  public boolean isCurrent(NodeRecord record) {
    return record.origin().boot() == boot && description.isComplete();
  }

  public void endWindow(Windows windows, long index, int memory) {
    boolean overdue = windows.end(index) - lastReport > patience(windows);
    for (Series channel : channels) {
      channel.track.end(windows.end(index), overdue);
      channel.learnHalfWidth(memory);
    }
    if (hasDewPoint()) {
      boolean readable = temperature().isReadable() && humidity().isReadable();
      dewPoint.track.value = readable ? dewPointLess(0, 0) : Double.NaN;
    }
  }

  /** False for a node that has only ever relayed. */
  public boolean hasSensed() {
    for (Series channel : channels) {
      if (channel.track.halfWidth > 0) {
        return true;
      }
    }
    return false;
  }

  /** Its channels that had readings once, and have had none since before {@code time}. */
  public List<Series> channelsQuietSince(long time) {
    List<Series> quiet = new ArrayList<>(0);
    for (Series channel : channels) {
      if (!channel.track.isStanding()
          && channel.track.halfWidth > 0
          && channel.track.coveredTo < time) {
        quiet.add(channel);
      }
    }
    return quiet;
  }

  public void transfer(StateIo io) {
    boot = io.i32(boot);
    description.transfer(io);
    List<String> names = io.texts(channels.stream().map(Series::name).toList());
    if (io.isRestoring()) {
      arrange(names);
    }
    channels.forEach(channel -> channel.transfer(io));
    dewPoint.transfer(io);
    io.floats(sketch);
    io.each(neighbours, () -> 0, io::i32);
    group = io.i32(group);
    period = io.i64(period);
    heartbeat = io.i64(heartbeat);
    lastReport = io.i64(lastReport);
    bootTime = io.i64(bootTime);
    silenceCase = io.text(silenceCase);
    zoneCase = io.text(zoneCase);
  }

  /** The earliest onset of a swift change that one of its channels is in; NEVER if none is. */
  private long firstDeparture() {
    long first = NEVER;
    for (Series channel : channels) {
      if (channel.episode.symptom == Symptom.DEPARTURE) {
        first = Math.min(first, channel.episode.onset);
      }
    }
    return first;
  }

  private void interrupt(long time) {
    for (Series channel : channels) {
      channel.track.stop(time);
      channel.track.forgetCondition();
    }
  }

  private boolean adoptDescription() {
    period = description.node().period();
    heartbeat = description.node().heartbeat();
    arrange(
        IntStream.range(0, description.node().channels())
            .mapToObj(c -> description.channel(c).name())
            .toList());
    for (int c = 0; c < channels.size(); c++) {
      channels
          .get(c)
          .setTolerance(description.value(c, (double) description.channel(c).tolerance()));
    }
    return true;
  }

  /** What was learned about a channel outlives a reboot. */
  private void arrange(List<String> names) {
    Map<String, Series> known = new LinkedHashMap<>();
    channels.forEach(channel -> known.put(channel.name(), channel));
    channels.clear();
    for (String name : names) {
      Series kept = known.remove(name);
      channels.add(kept == null ? new Series(this, catalogue.find(name, 0)) : kept);
    }
    dropped.addAll(known.values());
    temperature = firstOf(Quantity.AIR_TEMPERATURE);
    humidity = reasoning.uses(Stage.ATTRIBUTE) ? firstOf(Quantity.RELATIVE_HUMIDITY) : -1;
    series.clear();
    series.addAll(channels);
    if (hasDewPoint()) {
      series.add(dewPoint);
    }
  }

  private int firstOf(Quantity quantity) {
    return IntStream.range(0, channels.size())
        .filter(c -> channels.get(c).profile.quantity() == quantity)
        .findFirst()
        .orElse(-1);
  }
}
