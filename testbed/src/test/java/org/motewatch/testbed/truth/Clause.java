package org.motewatch.testbed.truth;

import static org.motewatch.protocol.time.Micros.DAY;
import static org.motewatch.protocol.time.Micros.HOUR;
import static org.motewatch.protocol.time.Micros.MINUTE;

import java.util.Arrays;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.function.LongToDoubleFunction;
import java.util.regex.Pattern;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.motewatch.gateway.core.state.DewPoint;

/**
 * What a reason may say, and what the input must hold for it to be true. In a pattern, {@code #a}
 * is a value and {@code @t} a time. An estimate may be off by a notable change and half of itself.
 */
enum Clause {
  READING(" read #a at @t"),
  SOUND_READING(", but #a at @t"),
  JUMP("( at node \\S+)? jumped (?<way>up|down|back) by #a between two readings at @t"),
  MOVE(" at node \\S+ (?<way>rose|fell) from #a at @t to #b at @u"),
  OFF_LEVEL(" at node \\S+ went (?<way>above|below) the level expected of it, from about @t"),
  SHARED("; nodes? (?<names>[^;]+) moved the same way"),
  PARTNER(", and (?<other>\\w+) (?<way>went|followed,|hardly moved,) from #a at @t to #b at @u"),
  PARTNER_MEANWHILE(
      " at @t to \\S+ \\S+ at @u;.*, and (?<other>\\w+) (?<way>went|followed,|hardly moved,) from #a to #b"),
  REPETITION(" has repeated (#a|one value) since @t"),
  GROUP(" since @t, .*its group moved by about #a|its group moved by about #b"),
  NOISE(" zigzagged by about #a from one reading to the next since about @t"),
  CREEP(" crept (about #a )?(?<way>above|below) its usual place beside .* since about @t"),
  ZONE(" (?<way>rose|fell|went), at node (?<node>\\S+), from #a at @t to #b at @u"),
  ZONE_ASTRAY("(earlier days|other zones), from about @t[.]"),
  EARLIER_DAYS(
      " on earlier days, from about @t, it ((?<way>rose|fell) by about #a|held about steady)");

  final Pattern pattern;

  Clause(String words) {
    pattern =
        Pattern.compile(
            words
                .replaceAll(
                    "#(\\w)",
                    "(?<$1>-?[0-9]+(?:[.][0-9]+)?)(?: (?!at |to |since |from |between |above |below |or )[^ ,;.]+)?")
                .replaceAll("@(\\w)", "(?<$1>[0-9:]{5} UTC(?: on [0-9-]{10})?)"));
  }

  boolean holds(Claim claim) {
    return switch (this) {
      case READING, SOUND_READING -> claim.wasRead(claim.input(), "a", "t");
      case JUMP -> jumped(claim);
      case MOVE ->
          claim.wasRead(claim.input(), "a", "t")
              && claim.wasRead(claim.input(), "b", "u")
              && claim.time("t") <= claim.time("u")
              && sign(claim) * (claim.number("b") - claim.number("a")) > 0;
      case OFF_LEVEL -> wentOffLevel(claim);
      case SHARED -> wasShared(claim);
      case PARTNER, PARTNER_MEANWHILE -> partnerDid(claim);
      case REPETITION -> repeated(claim);
      case GROUP -> groupMoved(claim);
      case NOISE -> zigzagged(claim);
      case CREEP -> crept(claim);
      case ZONE -> zoneMoved(claim);
      case ZONE_ASTRAY -> claim.time("t") <= claim.finding().start();
      case EARLIER_DAYS -> didOnEarlierDays(claim);
    };
  }

  /** Spikes may lie between the two readings. */
  private static boolean jumped(Claim claim) {
    Input input = claim.input();
    return claim
        .readingsAt(input, "t")
        .anyMatch(
            after ->
                IntStream.range(Math.max(0, after - 64), after)
                    .mapToDouble(before -> input.value(after) - input.value(before))
                    .map(jump -> claim.says("way", "back") ? Math.abs(jump) : sign(claim) * jump)
                    .anyMatch(jump -> input.agree(jump, claim.number("a"))));
  }

  private static boolean wentOffLevel(Claim claim) {
    LongToDoubleFunction own = claim.input()::before;
    List<Input> others = claim.others();
    long from = claim.time("t") - HOUR;
    double againstOthers =
        furthest(claim, time -> own.applyAsDouble(time) - median(others, time), from);
    return Math.max(furthest(claim, own, from), againstOthers) >= claim.input().notable() / 2;
  }

  private static boolean wasShared(Claim claim) {
    boolean up =
        claim.finding().reason().matches("\\S+ at node \\S+ (rose|jumped up|went above).*");
    return Arrays.stream(claim.words().group("names").split(", | and ", -1))
        .filter(name -> !name.endsWith(" more"))
        .map(name -> claim.played().input(name, claim.channel()))
        .allMatch(
            input ->
                furthest(
                        up ? 1 : -1, input::before, claim.finding().start() - 2 * HOUR, claim.now())
                    >= 0.49 * input.notable());
  }

  private static boolean partnerDid(Claim claim) {
    Input partner = claim.played().input(claim.node(), claim.words().group("other"));
    boolean moved = Math.abs(claim.number("b") - claim.number("a")) >= 0.499 * partner.notable();
    return claim.wasRead(partner, "a", "t")
        && claim.wasRead(partner, "b", "u")
        && (claim.says("way", "went") || moved == claim.says("way", "followed,"));
  }

  /** From a reading of that minute on, for at least as long as any run that is reported. */
  private static boolean repeated(Claim claim) {
    Input input = claim.input();
    return claim
        .readingsAt(input, "t")
        .anyMatch(
            first -> {
              DoubleSummaryStatistics run = input.span(first, first + 16);
              return run.getMin() == run.getMax()
                  && (claim.words().group("a") == null
                      || input.agree(run.getMin(), claim.number("a")));
            });
  }

  private static boolean groupMoved(Claim claim) {
    double size = claim.number(claim.words().group("a") == null ? "b" : "a");
    return claim.others().stream()
        .map(other -> other.around(claim.finding().start(), claim.now()))
        .anyMatch(span -> span.getMax() - span.getMin() >= size / 2);
  }

  /** It lies between the small and the large changes from one reading to the next. */
  private static boolean zigzagged(Claim claim) {
    Input input = claim.input();
    double[] changes =
        IntStream.range(Math.max(1, input.indexAt(claim.time("t"))), input.indexAt(claim.now()))
            .mapToDouble(i -> Math.abs(input.value(i) - input.value(i - 1)))
            .sorted()
            .toArray();
    return changes.length > 0
        && reaches(claim, changes[changes.length - 1])
        && claim.number("a") >= changes[changes.length / 10] / 2;
  }

  /** Against one of the other nodes, since the day before. */
  private static boolean crept(Claim claim) {
    LongToDoubleFunction own = witness(claim, claim.node());
    return claim.played().inputs().keySet().stream()
        .filter(key -> key.get(1).equals(claim.channel()) && !key.get(0).equals(claim.node()))
        .map(key -> witness(claim, key.get(0)))
        .anyMatch(
            other ->
                reaches(
                    claim,
                    furthest(
                        claim,
                        time -> own.applyAsDouble(time) - other.applyAsDouble(time),
                        claim.time("t") - DAY)));
  }

  private static LongToDoubleFunction witness(Claim claim, String node) {
    if (!claim.finding().reason().startsWith("The dew point")) {
      return claim.played().input(node, claim.channel())::before;
    }
    Input temperature = claim.played().inputs().get(List.of(node, "temperature"));
    Input humidity = claim.played().inputs().get(List.of(node, "humidity"));
    return temperature == null || humidity == null
        ? time -> Double.NaN
        : time -> DewPoint.of(temperature.before(time), humidity.before(time));
  }

  /** Of the zone's sensors, a third or more went the same way. */
  private static boolean zoneMoved(Claim claim) {
    Input quoted = claim.played().input(claim.words().group("node"), claim.channel());
    long alike =
        zone(claim).stream()
            .filter(input -> furthest(claim, input::before, claim.time("t") - HOUR) > 0)
            .count();
    return claim.wasRead(quoted, "a", "t")
        && claim.wasRead(quoted, "b", "u")
        && (claim.says("way", "went")
            || (sign(claim) * (claim.number("b") - claim.number("a")) > 0
                && 3 * alike >= zone(claim).size()));
  }

  /** It lies among the changes of the last week, at that time or half an hour off. */
  private static boolean didOnEarlierDays(Claim claim) {
    DoubleSummaryStatistics changes =
        LongStream.rangeClosed(1, 7)
            .flatMap(day -> LongStream.rangeClosed(-2, 2).map(off -> day * DAY + off * HOUR / 4))
            .mapToDouble(back -> change(zone(claim), claim.time("t") - back, claim.now() - back))
            .summaryStatistics();
    return isNear(claim, Math.max(changes.getMin(), Math.min(changes.getMax(), stated(claim))));
  }

  private static List<Input> zone(Claim claim) {
    return claim.finding().nodes().stream()
        .map(node -> claim.played().inputs().get(List.of(node, claim.channel())))
        .filter(input -> input != null)
        .toList();
  }

  private static double change(List<Input> inputs, long from, long to) {
    return median(inputs.stream().mapToDouble(input -> input.before(to) - input.before(from)));
  }

  private static double median(List<Input> inputs, long time) {
    return median(inputs.stream().mapToDouble(input -> input.before(time)));
  }

  private static double median(DoubleStream values) {
    double[] sorted = values.sorted().toArray();
    return (sorted[sorted.length / 2] + sorted[(sorted.length - 1) / 2]) / 2;
  }

  private static double furthest(Claim claim, LongToDoubleFunction course, long from) {
    return furthest(sign(claim), course, from, claim.now());
  }

  /** The most that it moved in one direction, from one time to a later one. */
  private static double furthest(double sign, LongToDoubleFunction course, long from, long to) {
    double least = Double.POSITIVE_INFINITY;
    double most = 0;
    for (long time : LongStream.iterate(from, t -> t <= to, t -> t + MINUTE / 2).toArray()) {
      double value = sign * course.applyAsDouble(time);
      if (!Double.isNaN(value)) {
        least = Math.min(least, value);
        most = Math.max(most, value - least);
      }
    }
    return most;
  }

  private static boolean reaches(Claim claim, double size) {
    if (claim.words().group("a") == null) {
      return size > 0;
    }
    return size >= claim.number("a") / 2 || size >= claim.number("a") - claim.input().notable();
  }

  private static boolean isNear(Claim claim, double change) {
    return Math.abs(change - stated(claim))
        <= claim.input().notable() + Math.abs(stated(claim)) / 2;
  }

  private static double stated(Claim claim) {
    return claim.words().group("a") == null ? 0 : sign(claim) * claim.number("a");
  }

  private static double sign(Claim claim) {
    return List.of("rose", "up", "above").contains(claim.words().group("way")) ? 1 : -1;
  }
}
