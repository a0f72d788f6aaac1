package org.motewatch.testbed.generate;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.motewatch.gateway.core.state.DewPoint;
import org.motewatch.profiles.model.ChannelProfile;
import org.motewatch.profiles.model.Quantity;
import org.motewatch.site.layout.Place;

/** Works mishaps into the rows of any site, which it is given in the order of time. */
public final class Planting {
  /** DEE's range of wrong temperatures. Other channels get the part of it that they can measure. */
  private static final double LOWEST_GARBAGE = -30;

  private static final double HIGHEST_GARBAGE = 100;

  /** An event has fallen to 60 % at the fourth nearest node. */
  private static final int REACHED_NODES = 4;

  /** What a mishap did to one row: it changed a channel by so much. */
  public record Touch(Mishap mishap, int channel, double change) {}

  private final Deque<Mishap> coming;
  private final List<Mishap> active = new ArrayList<>();
  private final Map<Mishap, Double> frozenValues = new HashMap<>();
  private final Map<Mishap, Double> reaches = new HashMap<>();
  private final List<Place> places;
  private final List<ChannelProfile> channels;
  private final int temperature;
  private final int humidity;
  private final Random random;

  /** With the places of the nodes 1, 2 and so on. */
  public Planting(
      List<Mishap> mishaps, List<Place> places, List<ChannelProfile> channels, long seed) {
    this.coming =
        new ArrayDeque<>(mishaps.stream().sorted(Comparator.comparingLong(Mishap::start)).toList());
    this.places = places;
    this.channels = channels;
    this.temperature = indexOf(Quantity.AIR_TEMPERATURE, channels);
    this.humidity = indexOf(Quantity.RELATIVE_HUMIDITY, channels);
    this.random = new Random(seed);
  }

  /** Of the first such channel that is in its standard unit; -1 if there is none. */
  public static int indexOf(Quantity quantity, List<ChannelProfile> channels) {
    return IntStream.range(0, channels.size())
        .filter(
            c ->
                channels.get(c).quantity() == quantity
                    && channels.get(c).toStandard().applyAsDouble(1) == 1)
        .findFirst()
        .orElse(-1);
  }

  /** Changes the values in place. Returns what a fault did to them, or else what an event did. */
  public @Nullable Touch apply(long time, int node, double[] values) {
    while (!coming.isEmpty() && coming.element().start() <= time) {
      active.add(coming.remove());
    }
    active.removeIf(mishap -> mishap.end() <= time);
    Touch touch = null;
    for (Mishap mishap : active) {
      Touch stirred = mishap.cause().isEvent() ? stir(mishap, time, node, values) : null;
      touch =
          stirred != null
                  && (touch == null || Math.abs(stirred.change()) > Math.abs(touch.change()))
              ? stirred
              : touch;
    }
    for (Mishap mishap : active) {
      double sound =
          mishap.cause().isEvent() || mishap.node() != node ? Double.NaN : values[mishap.channel()];
      if (!Double.isNaN(sound)
          && (mishap.cause() != Mishap.Cause.GARBAGE || random.nextDouble() < mishap.size())) {
        values[mishap.channel()] = spoil(mishap, time, sound);
        touch = new Touch(mishap, mishap.channel(), values[mishap.channel()] - sound);
      }
    }
    return touch;
  }

  /** Warmer or cooler air keeps its dew point. */
  private @Nullable Touch stir(Mishap mishap, long time, int node, double[] values) {
    int channel = mishap.cause().isVapour() ? humidity : temperature;
    double change = shareAt(node, mishap) * mishap.strengthAt(time);
    if (channel < 0 || change == 0 || Double.isNaN(values[channel])) {
      return null;
    }
    double before = values[channel];
    values[channel] += change;
    if (humidity >= 0) {
      double kept =
          channel == humidity
              ? 1
              : DewPoint.humidity(before + change, 0) / DewPoint.humidity(before, 0);
      values[humidity] = Math.min(100, values[humidity] * kept);
    }
    return new Touch(mishap, channel, values[channel] - before);
  }

  private double shareAt(int node, Mishap mishap) {
    if (node == mishap.node() || mishap.cause().isLocal()) {
      return node == mishap.node() ? 1 : 0;
    }
    Place middle = places.get(mishap.node() - 1);
    double reach =
        reaches.computeIfAbsent(
            mishap,
            any ->
                places.stream()
                    .mapToDouble(middle::distanceTo)
                    .sorted()
                    .limit(REACHED_NODES + 1)
                    .max()
                    .orElseThrow());
    double away = middle.distanceTo(places.get(node - 1)) / (reach + Double.MIN_NORMAL);
    return StrictMath.exp(-away * away / 2);
  }

  private double spoil(Mishap mishap, long time, double value) {
    ChannelProfile channel = channels.get(mishap.channel());
    return switch (mishap.cause()) {
      case NOISE -> value + mishap.size() * random.nextGaussian();
      case STUCK -> frozenValues.computeIfAbsent(mishap, any -> value);
      case DRIFT ->
          value + mishap.size() * (double) (time - mishap.start()) / (double) mishap.duration();
      case GARBAGE ->
          Math.max(channel.min(), LOWEST_GARBAGE)
              + random.nextDouble() * (HIGHEST_GARBAGE - Math.max(channel.min(), LOWEST_GARBAGE));
      default -> value + mishap.size();
    };
  }
}
