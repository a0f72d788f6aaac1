package org.motewatch.testbed.replay;

import static org.motewatch.protocol.time.Micros.MINUTE;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.TreeSet;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.motewatch.agent.core.NodeConfig;
import org.motewatch.agent.core.screen.ChannelSetup;
import org.motewatch.gateway.core.news.News;
import org.motewatch.gateway.core.plan.LimitRule;
import org.motewatch.gateway.core.plan.Limits;
import org.motewatch.gateway.core.plan.Member;
import org.motewatch.gateway.core.plan.Nearest;
import org.motewatch.gateway.core.plan.SitePlan;
import org.motewatch.gateway.views.Cells;
import org.motewatch.profiles.InputException;
import org.motewatch.profiles.model.ChannelProfile;
import org.motewatch.profiles.model.RadioProfile;
import org.motewatch.protocol.record.Limit;
import org.motewatch.protocol.time.Windows;
import org.motewatch.protocol.wire.RecordCodec;
import org.motewatch.site.layout.Layout;
import org.motewatch.site.layout.Place;
import org.motewatch.site.route.Network;
import org.motewatch.site.route.Route;
import org.motewatch.site.route.RoutePlanner;
import org.motewatch.site.table.ChannelName;
import org.motewatch.site.table.Readings;
import org.motewatch.site.table.Row;
import org.motewatch.site.text.NaturalOrder;
import org.motewatch.testbed.sim.Air;
import org.motewatch.testbed.sim.Deployment;
import org.motewatch.testbed.sim.Simulation;

/** Plans the simulated site for a table of readings. */
public final class SiteBuilder {

  private static final long OUTBOX_BYTES = 64L << 20;

  /** Fifteen years at the usual settings. */
  private static final long MOST_WINDOWS = 2_000_000;

  private final Survey survey;
  private final Layout layout;
  private final Tuning tuning;
  private final List<ChannelProfile> channels;

  /** The nodes with readings, and then those of the layout that only relay. */
  private final List<String> names = new ArrayList<>();

  /** The number of each of the table's nodes in the site; 0 if it has no usable rows. */
  private final int[] numbers;

  private final Limits limits;
  private final Deployment deployment;

  public SiteBuilder(Readings readings, Layout written, Tuning tuning) {
    this(Survey.of(readings, tuning), written, tuning);
  }

  public SiteBuilder(Survey survey, Layout written, Tuning tuning) {
    this(survey, written, tuning, Wiring.USUAL);
  }

  public SiteBuilder(Survey survey, Layout written, Tuning tuning, Wiring wiring) {
    this.survey = survey;
    this.layout = written.speltAs(survey.nodes());
    this.tuning = tuning;
    this.numbers = new int[survey.nodes().size()];
    for (int node = 0; node < numbers.length; node++) {
      if (survey.periods().get(node) > 0) {
        names.add(survey.nodes().get(node));
        numbers[node] = names.size();
      }
    }
    Set<String> sensing = new HashSet<>(names);
    layout.nodes().keySet().stream()
        .filter(name -> !sensing.contains(name))
        .sorted(NaturalOrder.NAMES)
        .forEach(names::add);
    this.channels = survey.channels();
    checkNames();
    this.limits = limits();
    this.deployment = build(wiring);
  }

  public Deployment deployment() {
    return deployment;
  }

  public List<ChannelProfile> channels() {
    return channels;
  }

  public int numberOf(Row row) {
    return numberOf(row.node());
  }

  /** The number in the site of one of the survey's nodes. */
  public int numberOf(int surveyed) {
    return numbers[surveyed];
  }

  /** Loses what the tuning says. */
  public Air air() {
    return Air.losing(tuning.loss(), new SplittableRandom(~tuning.seed()));
  }

  /** The site just before its first reading. */
  public Simulation simulation(Consumer<News> news) {
    return new Simulation(deployment, air(), news);
  }

  public int sensingNodes() {
    return (int) Arrays.stream(numbers).filter(number -> number > 0).count();
  }

  /** The nodes that the layout leaves without a position; none if there is no layout. */
  public List<String> unplaced() {
    return layout.gateway().isKnown()
        ? names.stream().filter(name -> !layout.of(name).isKnown()).toList()
        : List.of();
  }

  public List<String> outOfRange() {
    return IntStream.range(0, names.size())
        .filter(i -> deployment.network().route(i + 1).outOfRange())
        .mapToObj(names::get)
        .toList();
  }

  private void checkNames() {
    List<String> known = channels.stream().map(ChannelProfile::name).toList();
    Stream.concat(
            tuning.tolerances().keySet().stream(), tuning.limits().stream().map(LimitRule::channel))
        .filter(channel -> !known.contains(ChannelName.meant(channel, known)))
        .forEach(
            channel -> {
              throw new InputException(
                  "there is no channel '"
                      + channel
                      + "'; the channels are: "
                      + String.join(", ", known));
            });
    if (names.size() > RecordCodec.MAX_NODE) {
      throw new InputException(
          "the readings and the layout have more than " + RecordCodec.MAX_NODE + " nodes");
    }
  }

  /** A name after an @ stands for the node and for the zone that are so called. */
  private Limits limits() {
    List<String> known = channels.stream().map(ChannelProfile::name).toList();
    Set<String> zones = new TreeSet<>();
    names.forEach(name -> zones.add(layout.of(name).zone()));
    zones.remove("");
    List<LimitRule> ofSite = new ArrayList<>();
    Map<String, List<LimitRule>> byZone = new HashMap<>();
    Map<String, List<LimitRule>> byName = new HashMap<>();
    for (LimitRule written : tuning.limits()) {
      String where = written.where();
      LimitRule rule =
          new LimitRule(
              ChannelName.meant(written.channel(), known), written.limit(), written.instead(), "");
      if (where.isEmpty()) {
        ofSite.add(rule);
      } else if (!zones.contains(where) && !names.contains(where)) {
        throw new InputException(
            "a limit names '"
                + where
                + "', which is neither a node nor a zone; "
                + Nearest.hint(where, Stream.concat(zones.stream(), names.stream()).toList()));
      }
      if (zones.contains(where)) {
        byZone.computeIfAbsent(where, any -> new ArrayList<>()).add(rule);
      }
      if (names.contains(where)) {
        byName.computeIfAbsent(where, any -> new ArrayList<>()).add(rule);
      }
    }
    return new Limits(ofSite, byZone, byName);
  }

  private Deployment build(Wiring wiring) {
    RadioProfile radio = tuning.profiles().radio(tuning.radio());
    Windows windows = new Windows(survey.period() * tuning.scheme().window(tuning.window()));
    if (windows.indexAt(survey.last()) - windows.indexAt(survey.first()) > MOST_WINDOWS) {
      throw new InputException(
          "the readings run from "
              + Cells.time(survey.first())
              + " to "
              + Cells.time(survey.last())
              + ", which is more than "
              + MOST_WINDOWS
              + " windows; split them, or widen --window");
    }
    long heartbeat = Math.max(1, wiring.heartbeat() / windows.length()) * windows.length();
    Map<Integer, Integer> chosen = new HashMap<>();
    wiring
        .parents()
        .forEach((node, parent) -> chosen.put(names.indexOf(node) + 1, names.indexOf(parent) + 1));
    List<Route> routes =
        RoutePlanner.plan(
            layout.gateway(),
            names.stream().map(layout::of).toList(),
            radio.rangeMetres(),
            chosen,
            number -> names.get(number - 1));
    Network network = Network.of(routes, new SplittableRandom(tuning.seed()));
    long[] periods = new long[names.size() + 1];
    Arrays.fill(periods, survey.period());
    for (int node = 0; node < numbers.length; node++) {
      periods[numbers[node]] = survey.periods().get(node);
    }
    List<Member> members = new ArrayList<>();
    List<NodeConfig> nodes = new ArrayList<>();
    for (int number = 1; number <= names.size(); number++) {
      String name = names.get(number - 1);
      Place place = layout.of(name);
      members.add(
          new Member(
              number, name, place.x(), place.y(), place.zone(), network.route(number).parent()));
      nodes.add(
          new NodeConfig(
              name,
              network.links(number),
              radio,
              network.slot(number),
              tuning.scheme().judgedAs(),
              windows,
              tuning.theta(),
              periods[number],
              heartbeat,
              channelsOf(name, place.zone()),
              OUTBOX_BYTES));
    }
    SitePlan plan =
        new SitePlan(
                members,
                tuning.scheme().judgedAs(),
                windows,
                tuning.theta(),
                heartbeat,
                tuning.profiles().channels().with(channels),
                tuning.reasoning())
            .with(limits, number -> periods[number]);
    // The nodes boot early enough to have shaken hands before the first reading.
    long start = windows.start(windows.indexAt(survey.first() - MINUTE));
    return new Deployment(
        network, radio, tuning.scheme(), plan, nodes, start, tuning.collisions(), tuning.seed());
  }

  private List<ChannelSetup> channelsOf(String node, String zone) {
    Map<String, List<Limit>> inForce = limits.ofNode(node, zone);
    List<ChannelSetup> setups = new ArrayList<>();
    for (ChannelProfile channel : channels) {
      setups.add(
          new ChannelSetup(
              survey.holding().contains(node) ? channel.asHeld() : channel,
              inForce.getOrDefault(channel.name(), List.of())));
    }
    return setups;
  }
}
