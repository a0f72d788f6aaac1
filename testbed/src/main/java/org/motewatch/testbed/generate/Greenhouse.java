package org.motewatch.testbed.generate;

import static org.motewatch.protocol.time.Micros.DAY;
import static org.motewatch.protocol.time.Micros.HOUR;
import static org.motewatch.protocol.time.Micros.MINUTE;

import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.random.RandomGenerator;
import org.motewatch.gateway.core.state.DewPoint;
import org.motewatch.gateway.views.Cells;
import org.motewatch.protocol.time.Micros;
import org.motewatch.site.layout.Place;
import org.motewatch.testbed.generate.Mishap.Cause;

/**
 * A grid of nodes that read temperature and humidity. The sun warms some more than others, clouds
 * and the dew point wander for all, and each sensor has its own calibration, unrest and noise.
 */
public record Greenhouse(int nodes, long duration, long period, long seed) {
  public static final long START = Micros.of(Instant.parse("2026-05-04T00:00:00Z"));

  private static final double SPACING_METRES = 4;
  private static final double EVENT_REACH_METRES = 4.5;

  /** Receives the rows in the order of time. The array is valid only during the call. */
  public interface Rows {
    void accept(long time, int node, double[] temperatureAndHumidity);
  }

  public Place place(int node) {
    int across = (int) Math.ceil(Math.sqrt(nodes));
    return new Place(
        SPACING_METRES * ((node - 1) % across),
        SPACING_METRES * Math.floorDiv(node - 1, across),
        "");
  }

  /** After a quiet day, one mishap after another, each cause in turn, at random nodes. */
  public List<Mishap> story() {
    RandomGenerator random = new SplittableRandom(seed ^ 0x5DEECE66DL);
    List<Cause> causes =
        List.of(
            Cause.SPIKE,
            Cause.HEAT,
            Cause.DRIFT,
            Cause.STUCK,
            Cause.STEAM,
            Cause.OFFSET,
            Cause.NOISE,
            Cause.LOCAL_HEAT);
    List<Mishap> story = new ArrayList<>();
    for (long time = START + DAY + HOUR; time + 7 * HOUR < START + duration; time += 5 * HOUR) {
      Cause cause = causes.get(story.size() % causes.size());
      int channel = cause.isEvent() ? (cause == Cause.STEAM ? 1 : 0) : random.nextInt(2);
      double size = (channel == 0 ? 1 : 3) * (cause == Cause.NOISE ? 2 : random.nextDouble(5, 8));
      long length =
          switch (cause) {
            case SPIKE -> period;
            case DRIFT -> 6 * HOUR;
            case STUCK, OFFSET -> 3 * HOUR;
            case NOISE -> HOUR;
            case HEAT, STEAM, LOCAL_HEAT -> 45 * MINUTE;
          };
      story.add(
          new Mishap(
              cause,
              random.nextInt(nodes) + 1,
              channel,
              Micros.floor(time + random.nextLong(HOUR), period),
              length,
              size));
    }
    return story;
  }

  public void generate(List<Mishap> mishaps, Rows rows) {
    Random random = new Random(seed);
    double[][] traits = new double[nodes + 1][];
    Arrays.setAll(
        traits,
        node ->
            new double[] {
              random.nextGaussian(), random.nextGaussian(), random.nextDouble(0.8, 1.2)
            });
    double[] unrest = new double[nodes + 1];
    Map<Mishap, Double> frozen = new HashMap<>();
    double[] values = new double[2];
    double cloud = 0;
    double moisture = 0;
    for (long time = START; time < START + duration; time += period) {
      long now = time;
      List<Mishap> active = mishaps.stream().filter(mishap -> mishap.isActive(now)).toList();
      cloud = wander(cloud, 3 * HOUR, random);
      moisture = wander(moisture, 2 * DAY, random);
      double sun =
          (1
                  - StrictMath.cos(
                      2 * Math.PI * (double) Math.floorMod(time - 2 * HOUR, DAY) / (double) DAY))
              / 2;
      for (int node = 1; node <= nodes; node++) {
        unrest[node] = wander(unrest[node], HOUR, random);
        double temperature =
            16
                + 0.5 * traits[node][0]
                + sun * traits[node][2] * (9 + 0.7 * cloud)
                + 0.15 * unrest[node]
                + added(active, node, time, 0);
        double humidity =
            DewPoint.humidity(temperature, 8 + 1.5 * moisture + sun)
                + traits[node][1]
                + added(active, node, time, 1);
        values[0] = temperature + 0.02 * random.nextGaussian();
        values[1] = Math.min(100, humidity) + 0.1 * random.nextGaussian();
        for (Mishap mishap : active) {
          if (mishap.node() == node) {
            values[mishap.channel()] =
                spoil(mishap, time, values[mishap.channel()], frozen, random);
          }
        }
        Arrays.setAll(values, c -> Math.rint(100 * values[c]) / 100);
        rows.accept(time, node, values);
      }
    }
  }

  /** Writes readings.csv and layout.csv. */
  public void write(List<Mishap> mishaps, Path folder) throws IOException {
    try (PrintWriter layout =
            new PrintWriter(Files.newBufferedWriter(folder.resolve("layout.csv")));
        PrintWriter table =
            new PrintWriter(Files.newBufferedWriter(folder.resolve("readings.csv")))) {
      layout.print("node,x,y\n");
      for (int node = 1; node <= nodes; node++) {
        layout.print(
            node
                + ","
                + Cells.number(place(node).x())
                + ","
                + Cells.number(place(node).y())
                + "\n");
      }
      table.print("time,node,temperature,humidity\n");
      generate(
          mishaps,
          (time, node, values) ->
              table.print(
                  Cells.time(time)
                      + ","
                      + node
                      + ","
                      + Cells.number(values[0])
                      + ","
                      + Cells.number(values[1])
                      + "\n"));
      if (layout.checkError() || table.checkError()) {
        throw new IOException("could not write the generated site to " + folder);
      }
    }
  }

  /** One step of a random walk with unit spread that forgets over {@code memory}. */
  private double wander(double value, long memory, Random random) {
    double kept = StrictMath.exp(-(double) period / (double) memory);
    return kept * value + Math.sqrt(1 - kept * kept) * random.nextGaussian();
  }

  /** What the events add to a channel at a node. */
  private double added(List<Mishap> active, int node, long time, int channel) {
    double sum = 0;
    for (Mishap mishap : active) {
      if (mishap.cause().isEvent() && (mishap.cause() == Cause.STEAM) == (channel == 1)) {
        double away = place(node).distanceTo(place(mishap.node())) / EVENT_REACH_METRES;
        double share =
            mishap.cause() == Cause.LOCAL_HEAT && away > 0 ? 0 : StrictMath.exp(-away * away / 2);
        sum += share * mishap.strengthAt(time);
      }
    }
    return sum;
  }

  private static double spoil(
      Mishap mishap, long time, double value, Map<Mishap, Double> frozen, Random random) {
    return switch (mishap.cause()) {
      case SPIKE, OFFSET -> value + mishap.size();
      case NOISE -> value + mishap.size() * random.nextGaussian();
      case STUCK -> frozen.computeIfAbsent(mishap, any -> value);
      case DRIFT ->
          value + mishap.size() * (double) (time - mishap.start()) / (double) mishap.duration();
      case HEAT, STEAM, LOCAL_HEAT -> value;
    };
  }
}
