package org.motewatch.testbed.sim;

import static org.motewatch.protocol.time.Micros.NEVER;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.PriorityQueue;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.motewatch.gateway.core.news.News;
import org.motewatch.protocol.link.ChildLink;
import org.motewatch.protocol.link.Station;
import org.motewatch.protocol.time.Windows;
import org.motewatch.site.route.Network;

/** A running site. A frame takes its air time, and collides with others if the site says so. */
public final class Simulation {
  /** A frame for a station, or with none its wake-up call. */
  private static final class Event implements Comparable<Event> {
    final long time;
    final long order;
    final int station;
    final byte @Nullable [] frame;
    final Channel.@Nullable Transmission transmission;

    Event(
        long time,
        long order,
        int station,
        byte @Nullable [] frame,
        Channel.@Nullable Transmission transmission) {
      this.transmission = transmission;
      this.time = time;
      this.order = order;
      this.station = station;
      this.frame = frame;
    }

    @Override
    public int compareTo(Event other) {
      return time != other.time ? Long.compare(time, other.time) : Long.compare(order, other.order);
    }
  }

  private final Deployment site;
  private final Air air;
  private final RadioMeter meter;
  private final Channel channel;
  private final SimulatedGateway gateway;
  private final List<SimulatedNode> nodes = new ArrayList<>();
  private final PriorityQueue<Event> events = new PriorityQueue<>();
  private final long[] wakeCalls;
  private long order;
  private long now;

  public Simulation(Deployment site, Air air, Consumer<News> news) {
    this(antenna -> new WholeGateway(site, antenna, news), site, air);
  }

  /** All news comes on the second thread, and so does the judging where the scheme allows it. */
  public Simulation(Deployment site, Air air, Consumer<News> news, SecondThread second) {
    this(
        antenna ->
            SplitGateway.suits(site)
                ? new SplitGateway(site, antenna, news, second)
                : new WholeGateway(site, antenna, item -> second.execute(() -> news.accept(item))),
        site,
        air);
  }

  private Simulation(
      Function<BiConsumer<Integer, byte[]>, SimulatedGateway> newGateway,
      Deployment site,
      Air air) {
    this.site = site;
    this.air = air;
    this.meter = new RadioMeter(site.radio(), site.nodes().size() + 1);
    this.channel = new Channel(site.collisions());
    this.now = site.start();
    this.wakeCalls = new long[site.nodes().size() + 1];
    Arrays.fill(wakeCalls, NEVER);
    this.gateway = newGateway.apply((link, frame) -> transmit(0, link, frame));
    for (int number = 1; number < wakeCalls.length; number++) {
      int sender = number;
      nodes.add(new SimulatedNode(site, number, (link, frame) -> transmit(sender, link, frame)));
    }
    IntStream.range(0, wakeCalls.length).forEach(this::scheduleWake);
  }

  public RadioMeter meter() {
    return meter;
  }

  public List<Integer> neighbours(int node) {
    return gateway.core().neighbours(node);
  }

  public long now() {
    return now;
  }

  /** Runs until the time, and then gives a node a sample. Times never go back. */
  public void sample(int node, long time, double[] values) {
    runUntil(time);
    nodes.get(node - 1).sample(time, values);
    scheduleWake(node);
  }

  /** A node loses power and starts again at once, with a clock that is slow by {@code drift}. */
  public void reboot(int node, double drift) {
    nodes.get(node - 1).reboot(now, drift);
    scheduleWake(node);
  }

  public void acceptNewNormal(int node) {
    gateway.core().acceptNewNormal(node, now);
  }

  /** The gateway stops, and a new core goes on from its snapshot. */
  public void restartGateway() {
    gateway.restart(now);
    scheduleWake(0);
  }

  public void runUntil(long time) {
    while (!events.isEmpty() && events.element().time <= time) {
      step();
    }
    now = time;
  }

  /** Every node reports, every outbox drains, and the gateway judges the rest. */
  public void finish() {
    long lastReading = now;
    Windows windows = site.plan().windows();
    gateway.stopAfter(lastReading);
    nodes.forEach(node -> node.core().finish());
    runUntil(windows.deadline(windows.indexAt(lastReading)));
    while (!nodes.stream().allMatch(node -> node.core().isDrained())) {
      runUntil(Math.max(now + windows.grace(), events.element().time));
    }
    gateway.finish(lastReading, now);
  }

  private void step() {
    Event event = events.remove();
    now = event.time;
    if (event.frame != null && event.transmission != null) {
      if (!event.transmission.collided) {
        station(event.station).receive(event.frame, now);
      }
    } else if (wakeCalls[event.station] == now) {
      wakeCalls[event.station] = NEVER;
      station(event.station).advance(now);
    }
    scheduleWake(event.station);
  }

  /** A call that turns out to be early does no harm, so none is ever cancelled. */
  private void scheduleWake(int station) {
    long time = Math.max(now, station(station).wakeAt());
    if (time < wakeCalls[station]) {
      wakeCalls[station] = time;
      events.add(new Event(time, order++, station, null, null));
    }
  }

  private void transmit(int sender, int link, byte[] frame) {
    Network network = site.network();
    if (frame.length > site.radio().maxFrameBytes()) {
      throw new IllegalStateException(
          "a frame of " + frame.length + " bytes does not fit the radio");
    }
    Channel.Transmission transmission = channel.occupy(now, site.radio().airtime(frame.length));
    if (link != Station.BROADCAST) {
      meter.sent(sender, now, frame.length, network.route(link).metres());
      send(sender, link == sender ? network.route(link).parent() : link, frame, transmission);
      return;
    }
    List<ChildLink> children = network.links(sender).children();
    double farthest =
        children.stream()
            .mapToDouble(child -> network.route(child.link()).metres())
            .max()
            .orElse(0);
    meter.sent(sender, now, frame.length, farthest);
    children.forEach(child -> send(sender, child.link(), frame, transmission));
  }

  private void send(int sender, int receiver, byte[] frame, Channel.Transmission transmission) {
    long arrival = now + site.radio().airtime(frame.length);
    meter.received(receiver, frame.length);
    if (air.carries(sender, receiver, frame, arrival)) {
      events.add(new Event(arrival, order++, receiver, frame, transmission));
    }
  }

  private SimulatedStation station(int number) {
    return number == 0 ? gateway : nodes.get(number - 1);
  }
}
