package org.motewatch.testbed.sim;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import org.motewatch.gateway.core.GatewayCore;
import org.motewatch.gateway.core.GatewayOutput;
import org.motewatch.gateway.core.StoreRequest;
import org.motewatch.gateway.core.news.News;

/** One core that both answers the radio and judges. */
final class WholeGateway implements SimulatedGateway, GatewayOutput {
  private final Deployment site;
  private final BiConsumer<Integer, byte[]> antenna;
  private final Consumer<News> news;
  private final Deque<StoreRequest> requests = new ArrayDeque<>();
  private GatewayCore core;
  private int boots;

  WholeGateway(Deployment site, BiConsumer<Integer, byte[]> antenna, Consumer<News> news) {
    this.site = site;
    this.antenna = antenna;
    this.news = news;
    this.core = site.newGateway(boots++, this, site.start());
  }

  @Override
  public void stopAfter(long lastReading) {
    core.stopAfter(lastReading);
  }

  @Override
  public void finish(long lastReading, long now) {
    core.finish(lastReading, now);
  }

  @Override
  public GatewayCore core() {
    return core;
  }

  @Override
  public void restart(long now) {
    byte[] snapshot = core.snapshot();
    core = site.newGateway(boots++, this, now);
    core.restore(snapshot);
  }

  @Override
  public void receive(byte[] frame, long now) {
    core.receive(0, frame, now);
    while (!requests.isEmpty()) {
      core.stored(requests.remove(), now);
    }
  }

  @Override
  public void advance(long now) {
    core.advance(now);
  }

  @Override
  public long wakeAt() {
    return core.wakeAt();
  }

  @Override
  public void transmit(int port, int link, byte[] frame) {
    antenna.accept(link, frame);
  }

  @Override
  public void store(StoreRequest request) {
    requests.add(request);
  }

  @Override
  public void publish(News item) {
    news.accept(item);
  }
}
