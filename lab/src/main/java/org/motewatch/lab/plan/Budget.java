package org.motewatch.lab.plan;

import static org.motewatch.protocol.time.Micros.SECOND;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.motewatch.gateway.core.news.News;
import org.motewatch.lab.results.Results;
import org.motewatch.lab.score.Score;
import org.motewatch.lab.trial.Trial;
import org.motewatch.profiles.model.BoardProfile;
import org.motewatch.profiles.model.ChannelProfile;
import org.motewatch.profiles.model.RadioProfile;
import org.motewatch.site.layout.Layout;
import org.motewatch.testbed.replay.SiteBuilder;
import org.motewatch.testbed.replay.Survey;
import org.motewatch.testbed.sim.Deployment;
import org.motewatch.testbed.sim.RadioMeter;
import org.motewatch.testbed.sim.Simulation;

/**
 * Plays sample readings on a draft, and tells each station's air time and each battery's life.
 *
 * @param board of the nodes that name none
 */
public record Budget(Trial sample, Draft draft, BoardProfile board, double batteryWattHours) {
  private static final List<Integer> WIDENINGS = List.of(1, 2, 4);
  private static final double MOST_LATE = 0.1;

  /** A station's figures. Powers are in watts. */
  private record Station(
      String name,
      int hops,
      double airSecondsAnHour,
      double busiestSeconds,
      double frames,
      double listening,
      double board) {}

  private record Outcome(
      List<Station> stations, RadioProfile radio, double joulesADay, double lateShare) {
    Station busiest() {
      return Collections.max(stations, Comparator.comparingDouble(Station::busiestSeconds));
    }

    Station hungriest() {
      return Collections.max(
          stations.subList(1, stations.size()), Comparator.comparingDouble(Budget::watts));
    }

    double allowedSeconds() {
      return 3600 * radio.dutyCycle();
    }
  }

  public List<Results> run() {
    List<Outcome> outcomes = WIDENINGS.parallelStream().map(this::play).toList();
    return List.of(stations(outcomes.get(0)), widenings(outcomes));
  }

  private Results stations(Outcome outcome) {
    Results table =
        new Results(
            "Radio "
                + draft.title()
                + ", with batteries of "
                + Results.rough(batteryWattHours)
                + " Wh",
            1,
            "station | hops | air s/h | busiest hour s | of allowed % | frames mW | listening mW | board mW | life days | on frames alone");
    for (Station station : outcome.stations()) {
      List<String> row =
          new ArrayList<>(
              List.of(
                  station.name(),
                  String.valueOf(station.hops()),
                  Results.rough(station.airSecondsAnHour()),
                  Results.rough(station.busiestSeconds()),
                  Results.fixed(100 * station.busiestSeconds() / outcome.allowedSeconds(), 1)));
      DoubleStream.of(
              1e3 * station.frames(),
              1e3 * station.listening(),
              1e3 * station.board(),
              days(watts(station)),
              days(station.frames()))
          .mapToObj(figure -> station.hops() == 0 ? "" : Results.rough(figure))
          .forEach(row::add);
      table.add(row);
    }
    Station first = outcome.hungriest();
    table.note(
        "A station may send for "
            + Results.rough(outcome.allowedSeconds())
            + " s in an hour. The busiest is "
            + outcome.busiest().name()
            + ".");
    if (outcome.lateShare() > MOST_LATE) {
      table.note(
          "The site does not fit this radio. Take a faster modulation, a longer heartbeat, or a second gateway.");
    }
    table.note(
        "Reports that came too late for their window: "
            + Results.fixed(100 * outcome.lateShare(), 1)
            + " %.");
    table.note(
        "The first battery to die is that of "
            + first.name()
            + ", after "
            + Results.rough(days(watts(first)))
            + " days. Frames take "
            + Results.rough(100 * first.frames() / watts(first))
            + " % of it.");
    return outcome.radio().sendWatts() == 0
        ? table.note("This radio's profile states no currents, so only the board is counted.")
        : table;
  }

  private Results widenings(List<Outcome> outcomes) {
    Results table =
        new Results(
            "What a wider tolerance buys",
            1,
            "tolerance | busiest hour s | of allowed % | late % | all frames J/day | first battery days | on frames alone");
    for (int i = 0; i < outcomes.size(); i++) {
      Outcome outcome = outcomes.get(i);
      double mostFrames =
          outcome.stations().stream().skip(1).mapToDouble(Station::frames).max().orElseThrow();
      table.add(
          tolerances(WIDENINGS.get(i)),
          Results.rough(outcome.busiest().busiestSeconds()),
          Results.fixed(100 * outcome.busiest().busiestSeconds() / outcome.allowedSeconds(), 1),
          Results.fixed(100 * outcome.lateShare(), 1),
          Results.rough(outcome.joulesADay()),
          Results.rough(days(watts(outcome.hungriest()))),
          Results.rough(days(mostFrames)));
    }
    return table.note(
        "A change under three tolerances is never notable, so a wider one also finds less.");
  }

  private String tolerances(int widening) {
    return Stream.concat(
            Stream.of("x" + widening),
            widened(widening).stream()
                .filter(channel -> channel.tolerance() > 0)
                .limit(2)
                .map(
                    channel -> (Results.rough(channel.tolerance()) + " " + channel.unit()).strip()))
        .collect(Collectors.joining(", "));
  }

  private List<ChannelProfile> widened(int factor) {
    return sample.survey().channels().stream()
        .map(
            channel -> {
              double tolerance =
                  draft.tolerances().getOrDefault(channel.name(), channel.tolerance());
              return tolerance > 0 ? channel.withTolerance(factor * tolerance) : channel;
            })
        .toList();
  }

  /** A node that the sample lacks reads what one of the sample's nodes did, each in turn. */
  private Outcome play(int widening) {
    Survey known = sample.survey();
    Layout layout = draft.layout().speltAs(known.nodes());
    List<Integer> sensing =
        IntStream.range(0, known.nodes().size())
            .filter(node -> known.periods().get(node) > 0)
            .boxed()
            .toList();
    List<String> names =
        layout.nodes().isEmpty()
            ? sensing.stream().map(known.nodes()::get).toList()
            : List.copyOf(layout.nodes().keySet());
    List<Integer> sources =
        IntStream.range(0, names.size())
            .mapToObj(
                i ->
                    sensing.contains(known.nodes().indexOf(names.get(i)))
                        ? known.nodes().indexOf(names.get(i))
                        : sensing.get(i % sensing.size()))
            .toList();
    Map<Integer, List<Integer>> readers =
        IntStream.range(0, names.size()).boxed().collect(Collectors.groupingBy(sources::get));
    Survey survey =
        new Survey(
            names,
            sources.stream().map(known.periods()::get).toList(),
            widened(widening),
            known.period(),
            known.first(),
            known.last(),
            known.holding());
    SiteBuilder site = new SiteBuilder(survey, layout, draft.tuning(), draft.wiring());
    long[] reports = new long[2];
    Simulation simulation =
        site.simulation(
            news -> {
              if (news instanceof News.Arrival arrival) {
                reports[arrival.late() ? 1 : 0]++;
              }
            });
    sample.forEach(
        (time, node, values, label) ->
            readers
                .getOrDefault(node, List.of())
                .forEach(reader -> simulation.sample(site.numberOf(reader), time, values)));
    simulation.finish();
    return outcome(
        site.deployment(),
        simulation.meter(),
        (double) (known.last() + known.period() - known.first()) / (double) SECOND,
        Score.share(reports[1], reports[0] + reports[1]));
  }

  private Outcome outcome(Deployment site, RadioMeter meter, double seconds, double lateShare) {
    List<Station> stations = new ArrayList<>();
    for (int number = 0; number <= site.nodes().size(); number++) {
      String name = number == 0 ? "gateway" : site.nodes().get(number - 1).name();
      BoardProfile own = draft.boards().getOrDefault(name, board);
      RadioMeter.Use use = meter.of(number);
      // A mote's idle draw already holds its radio's.
      stations.add(
          new Station(
              name,
              number == 0 ? 0 : site.network().route(number).depth(),
              (double) use.airtime() / (double) SECOND * 3600 / seconds,
              (double) use.busiestHour() / (double) SECOND,
              use.joules() / seconds,
              own.runsJava() ? site.radio().receiveWatts() : 0,
              own.idleWatts()));
    }
    return new Outcome(stations, site.radio(), meter.joules() / seconds * 86_400, lateShare);
  }

  private static double watts(Station station) {
    return station.frames() + station.listening() + station.board();
  }

  private double days(double watts) {
    return batteryWattHours / watts / 24;
  }
}
