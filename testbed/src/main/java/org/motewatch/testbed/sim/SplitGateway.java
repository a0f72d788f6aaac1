package org.motewatch.testbed.sim;

import static org.motewatch.protocol.time.Micros.NEVER;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.OptionalLong;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import org.motewatch.gateway.core.GatewayCore;
import org.motewatch.gateway.core.GatewayOutput;
import org.motewatch.gateway.core.StoreRequest;
import org.motewatch.gateway.core.news.News;
import org.motewatch.protocol.admission.Admission;
import org.motewatch.protocol.link.IncomingBatch;
import org.motewatch.protocol.link.LinkHost;
import org.motewatch.protocol.link.Station;
import org.motewatch.protocol.record.Scheme;
import org.motewatch.protocol.time.Windows;
import org.motewatch.protocol.wire.WireFormatException;

/**
 * Answers the radio at once, and judges on a second thread, as a gateway does that recovers from
 * its journal. That gives the news of a {@link WholeGateway} wherever verdicts send nothing to the
 * nodes.
 */
final class SplitGateway implements SimulatedGateway, LinkHost {
  private final Windows windows;
  private final BiConsumer<Integer, byte[]> antenna;
  private final SecondThread judging;
  private final Station station;
  private final GatewayCore core;
  private final Deque<IncomingBatch> arrived = new ArrayDeque<>();
  private long deadline;
  private long lastDeadline = NEVER;

  SplitGateway(
      Deployment site,
      BiConsumer<Integer, byte[]> antenna,
      Consumer<News> news,
      SecondThread judging) {
    this.windows = site.plan().windows();
    this.antenna = antenna;
    this.judging = judging;
    this.station = new Station(site.network().links(0), site.radio(), site.random(0, 0), this);
    this.core =
        new GatewayCore(
            site.plan(), List.of(), site.random(0, 0), new NewsOnly(news), site.start());
    this.deadline = core.nextDeadline();
  }

  static boolean suits(Deployment site) {
    return site.scheme() instanceof Contender.BuiltIn own && own.judgedAs() == Scheme.STANDING;
  }

  @Override
  public GatewayCore core() {
    judging.await();
    return core;
  }

  @Override
  public void stopAfter(long lastReading) {
    lastDeadline = windows.deadline(windows.indexAt(lastReading));
    judging.execute(() -> core.stopAfter(lastReading));
  }

  @Override
  public void finish(long lastReading, long now) {
    judging.execute(() -> core.finish(lastReading, now));
  }

  @Override
  public void restart(long now) {
    throw new UnsupportedOperationException("only a whole gateway restarts");
  }

  @Override
  public void receive(byte[] frame, long now) {
    station.receive(frame, now);
    advance(now);
    while (!arrived.isEmpty()) {
      IncomingBatch batch = arrived.remove();
      Admission.admit(
          batch, (record, payload) -> judging.execute(() -> takeIn(payload, now)), station::count);
      station.stored(batch);
      station.send(now);
    }
  }

  @Override
  public void advance(long now) {
    for (; deadline <= now; deadline += windows.length()) {
      judging.execute(() -> core.advance(now));
    }
    station.send(now);
  }

  @Override
  public long wakeAt() {
    return Math.min(deadline > lastDeadline ? NEVER : deadline, station.wakeAt());
  }

  @Override
  public void transmit(int link, byte[] frame) {
    antenna.accept(link, frame);
  }

  @Override
  public boolean accept(IncomingBatch batch, long now) {
    return arrived.add(batch);
  }

  @Override
  public OptionalLong gatewayTime(long now) {
    return OptionalLong.of(now);
  }

  private void takeIn(byte[] payload, long now) {
    try {
      core.recover(payload, now);
    } catch (WireFormatException e) {
      throw new IllegalStateException("a malformed record was admitted", e);
    }
  }

  private record NewsOnly(Consumer<News> news) implements GatewayOutput {
    @Override
    public void publish(News item) {
      news.accept(item);
    }

    @Override
    public void transmit(int port, int link, byte[] frame) {
      throw new IllegalStateException("a core with no ports sends nothing");
    }

    @Override
    public void store(StoreRequest request) {
      throw new IllegalStateException("a core with no ports receives nothing");
    }
  }
}
