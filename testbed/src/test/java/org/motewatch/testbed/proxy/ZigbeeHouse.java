package org.motewatch.testbed.proxy;

import static org.motewatch.protocol.time.Micros.DAY;
import static org.motewatch.protocol.time.Micros.HOUR;
import static org.motewatch.protocol.time.Micros.MILLISECOND;
import static org.motewatch.protocol.time.Micros.MINUTE;
import static org.motewatch.protocol.time.Micros.SECOND;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.motewatch.gateway.views.Json;

/** Emulated Zigbee thermometers, one to a room, and what Zigbee2MQTT would publish for them. */
final class ZigbeeHouse {
  /**
   * Plausible ways to report: on a change of so much, looked for so often, and at the latest after
   * so long.
   */
  enum Make {
    FINE(0.01, 0.01, 0.5, 6, 1, 55),
    EAGER(0.1, 0.1, 0.2, 1, 1, 60),
    FRUGAL(0.1, 1, 0.5, 5, 5, 180),
    POLLED(0.1, 1, 0, 0, 10, 10);

    final double degreeStep;
    final double percentStep;
    final double degrees;
    final double percent;
    final int looksEveryMinutes;
    final int longestPauseMinutes;

    Make(
        double degreeStep,
        double percentStep,
        double degrees,
        double percent,
        int looksEveryMinutes,
        int longestPauseMinutes) {
      this.degreeStep = degreeStep;
      this.percentStep = percentStep;
      this.degrees = degrees;
      this.percent = percent;
      this.looksEveryMinutes = looksEveryMinutes;
      this.longestPauseMinutes = longestPauseMinutes;
    }
  }

  enum Trouble {
    STUCK,
    DRIFT,
    DEAD_BATTERY,
    OPEN_WINDOW
  }

  /** Times count from the house's first minute. */
  record Mishap(Trouble trouble, int room, long from, long until) {}

  record Publication(long time, String topic, String payload) {}

  private static final double LOST = 0.02;
  private static final double DRIFT_AN_HOUR = 0.1;

  private final Random random;
  private final List<Room> rooms = new ArrayList<>();
  private final List<Thermometer> thermometers = new ArrayList<>();

  ZigbeeHouse(int size, long seed) {
    this.random = new Random(seed);
    for (int room = 0; room < size; room++) {
      rooms.add(new Room(new Random(random.nextLong()), sortOf(size - room)));
      thermometers.add(new Thermometer(room));
    }
  }

  static String nameOf(int room) {
    return "floor " + room / 10 + "/room " + room % 10;
  }

  static Make makeOf(int room) {
    return Make.values()[room % Make.values().length];
  }

  /** The last few are not heated. */
  private static Room.Sort sortOf(int fromLast) {
    return fromLast <= 2
        ? Room.Sort.OUTDOORS
        : fromLast <= 4 ? Room.Sort.FRIDGE : fromLast <= 10 ? Room.Sort.STORE : Room.Sort.HEATED;
  }

  /** In the order of time. */
  List<Publication> live(long duration, List<Mishap> mishaps) {
    List<Publication> all = new ArrayList<>();
    double mildness = 0;
    double trend = 0;
    double sunshine = 0;
    for (long time = 0; time < duration; time += MINUTE) {
      double hour = (double) (time % DAY) / (double) HOUR;
      sunshine = time % DAY == 0 ? random.nextDouble() : sunshine;
      trend += -trend / 360 + 0.0002 * random.nextGaussian();
      mildness += trend - mildness / 2880;
      double night = 1 + mildness;
      double temperature = night + (1 + 2 * sunshine) * (1 + Math.cos((hour - 14) * Math.PI / 12));
      Room.Weather weather = new Room.Weather(temperature, 0.9 * Room.saturation(night), sunshine);
      for (int room = 0; room < rooms.size(); room++) {
        Map<Trouble, Long> troubles = new EnumMap<>(Trouble.class);
        for (Mishap mishap : mishaps) {
          if (mishap.room() == room && time >= mishap.from() && time < mishap.until()) {
            troubles.put(mishap.trouble(), time - mishap.from());
          }
        }
        rooms.get(room).windowIsOpen = troubles.containsKey(Trouble.OPEN_WINDOW);
        rooms.get(room).passMinute(hour, weather);
        thermometers.get(room).look(time, troubles, all);
      }
    }
    all.sort(Comparator.comparingLong(Publication::time));
    return all;
  }

  private final class Thermometer {
    private final int room;
    private final Make make;
    private final double temperatureError = 0.3 * random.nextGaussian();
    private final double humidityError = 2 * random.nextGaussian();
    private final int phase = random.nextInt(10);
    private final long second = random.nextInt(58) * SECOND;
    private final int link = random.nextInt(40, 200);
    private double temperature;
    private double humidity;
    private double saidTemperature;
    private double saidHumidity;
    private long saidAt = -DAY;

    Thermometer(int room) {
      this.room = room;
      this.make = makeOf(room);
    }

    /** Each trouble has for how long it has lasted. */
    void look(long time, Map<Trouble, Long> troubles, List<Publication> published) {
      if ((time / MINUTE + phase) % make.looksEveryMinutes != 0
          || troubles.containsKey(Trouble.DEAD_BATTERY)) {
        return;
      }
      if (!troubles.containsKey(Trouble.STUCK)) {
        double drift =
            DRIFT_AN_HOUR * troubles.getOrDefault(Trouble.DRIFT, 0L).doubleValue() / (double) HOUR;
        temperature =
            rooms.get(room).temperature + temperatureError + drift + 0.03 * random.nextGaussian();
        humidity =
            Math.min(100, rooms.get(room).humidity + humidityError + 0.15 * random.nextGaussian());
      }
      if (Math.abs(temperature - saidTemperature) >= make.degrees
          || Math.abs(humidity - saidHumidity) >= make.percent
          || time - saidAt >= make.longestPauseMinutes * MINUTE) {
        // Each attribute is a message of its own, with what the bridge last heard of the others.
        boolean first = saidAt < 0;
        saidAt = time;
        saidTemperature = temperature;
        saidHumidity = first ? humidity : saidHumidity;
        publish(time + second, published);
        saidHumidity = humidity;
        publish(time + second + 50 * MILLISECOND, published);
      }
    }

    private void publish(long time, List<Publication> published) {
      if (random.nextDouble() >= LOST) {
        long battery = 100 - room % 30 - time / (4 * DAY);
        published.add(
            new Publication(
                time,
                "zigbee2mqtt/" + nameOf(room),
                Json.text(
                    Json.object(
                        "battery",
                        battery,
                        "humidity",
                        rounded(saidHumidity, make.percentStep),
                        "linkquality",
                        link + random.nextInt(-35, 36),
                        "temperature",
                        rounded(saidTemperature, make.degreeStep),
                        "voltage",
                        2700 + 3 * battery))));
      }
    }
  }

  private static double rounded(double value, double step) {
    return Math.rint(value / step) / Math.rint(1 / step);
  }
}
