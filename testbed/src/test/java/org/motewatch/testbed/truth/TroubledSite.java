package org.motewatch.testbed.truth;

import static org.motewatch.protocol.time.Micros.HOUR;
import static org.motewatch.protocol.time.Micros.MINUTE;
import static org.motewatch.protocol.time.Micros.SECOND;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.motewatch.gateway.views.Cells;
import org.motewatch.site.layout.Layout;
import org.motewatch.site.layout.Place;
import org.motewatch.site.table.Tables;
import org.motewatch.testbed.generate.Greenhouse;
import org.motewatch.testbed.generate.Mishap;
import org.motewatch.testbed.generate.Mishap.Cause;

/** A greenhouse of two zones with lamps and vanes, where faults and events overlap at random. */
final class TroubledSite {
  private static final int NODES = 8;
  private static final long QUIET = 6 * HOUR;
  private static final long DURATION = 30 * HOUR;

  /** What real sensors do, beside the generator's own mishaps. */
  private enum Trouble {
    IMPOSSIBLE,
    STUCK_ELSEWHERE,
    SWIFT_FALL,
    RAMP_THEN_SILENCE,
    LOST_READINGS,
    COLD_ZONE
  }

  private record Spell(Trouble trouble, int node, int channel, long start, long length) {}

  private final Random random;
  private final Greenhouse greenhouse;
  private final List<Spell> spells = new ArrayList<>();
  private final double[] lamps = new double[NODES + 1];

  private TroubledSite(long seed) {
    random = new Random(seed);
    greenhouse = new Greenhouse(NODES, DURATION, (60L << random.nextInt(2)) * SECOND, seed);
    for (Trouble trouble : Trouble.values()) {
      spells.add(new Spell(trouble, anyNode(), random.nextInt(2), anyStart(), anyLength()));
    }
  }

  static Played play(long seed, Path folder) throws IOException {
    TroubledSite site = new TroubledSite(seed);
    Path table = Files.writeString(folder.resolve("readings.csv"), site.table());
    return Played.of(Tables.of(table), site.layout(), folder);
  }

  private Layout layout() {
    Map<String, Place> places =
        IntStream.rangeClosed(1, NODES)
            .boxed()
            .collect(
                Collectors.toMap(
                    String::valueOf,
                    node ->
                        new Place(
                            greenhouse.place(node).x(), greenhouse.place(node).y(), zone(node))));
    return new Layout(places, Layout.centre(places.values()));
  }

  private static String zone(int node) {
    return node <= NODES / 2 ? "east" : "west";
  }

  private String table() {
    List<Mishap> mishaps = new ArrayList<>();
    for (Cause cause : Cause.values()) {
      int channel = cause.isEvent() ? (cause.isVapour() ? 1 : 0) : random.nextInt(2);
      double size = (channel == 0 ? 1 : 3) * random.nextDouble(3, 9);
      mishaps.add(
          new Mishap(
              cause,
              anyNode(),
              channel,
              anyStart(),
              cause == Cause.SPIKE ? greenhouse.period() : anyLength(),
              switch (cause) {
                case GARBAGE -> random.nextDouble(0.1, 1);
                case DRAUGHT -> -size;
                case NOISE -> size / 3;
                default -> size;
              }));
    }
    StringBuilder text = new StringBuilder("time,node,temperature,humidity,light,wind_direction\n");
    greenhouse.generate(
        mishaps,
        (time, node, air) -> {
          lamps[node] = random.nextInt(60) > 0 ? lamps[node] : 900.0 * random.nextInt(3);
          double[] values = {
            air[0],
            air[1],
            lamps[node] * random.nextDouble(0.97, 1),
            (360 + 25 * random.nextGaussian()) % 360
          };
          spells.forEach(spell -> spoil(spell, time, node, values));
          text.append(Cells.time(time + random.nextInt(20) * SECOND)).append(',').append(node);
          for (double value : values) {
            text.append(',').append(Cells.number(Math.rint(100 * value) / 100));
          }
          text.append('\n');
        });
    return text.toString();
  }

  private void spoil(Spell spell, long time, int node, double[] values) {
    double progress = (double) (time - spell.start()) / (double) spell.length();
    boolean here =
        spell.trouble() == Trouble.COLD_ZONE
            ? zone(node).equals(zone(spell.node()))
            : node == spell.node();
    if (!here || progress < 0 || progress > 1) {
      return;
    }
    double periods = (double) (time - spell.start()) / (double) greenhouse.period();
    double value = values[spell.channel()];
    values[spell.channel()] =
        switch (spell.trouble()) {
          case IMPOSSIBLE -> 6553;
          case STUCK_ELSEWHERE -> 2.5;
          case SWIFT_FALL -> value - Math.min(9, 4 * periods);
          case RAMP_THEN_SILENCE -> progress < 0.5 ? value + periods / 2 : Double.NaN;
          case LOST_READINGS -> periods % 20 < 6 ? value + periods % 20 : Double.NaN;
          case COLD_ZONE -> value - 8 * Math.min(progress, 1 - progress);
        };
  }

  private int anyNode() {
    return 1 + random.nextInt(NODES);
  }

  private long anyStart() {
    return Greenhouse.START + QUIET + random.nextLong(DURATION - QUIET - 2 * HOUR);
  }

  private long anyLength() {
    return 20 * MINUTE + random.nextLong(4 * HOUR);
  }
}
