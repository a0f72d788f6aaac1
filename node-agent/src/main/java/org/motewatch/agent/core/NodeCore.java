package org.motewatch.agent.core;

import static org.motewatch.protocol.time.Micros.NEVER;
import static org.motewatch.protocol.time.Micros.SECOND;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.OptionalLong;
import java.util.random.RandomGenerator;
import org.motewatch.agent.core.relay.Holdings;
import org.motewatch.agent.core.relay.Outbox;
import org.motewatch.agent.core.relay.WriteRequest;
import org.motewatch.agent.core.report.HealthReport;
import org.motewatch.protocol.link.IncomingBatch;
import org.motewatch.protocol.link.LinkHost;
import org.motewatch.protocol.link.Parcel;
import org.motewatch.protocol.link.Station;
import org.motewatch.protocol.seal.Refusal;
import org.motewatch.protocol.time.Dating;
import org.motewatch.protocol.wire.WireFormatException;

/**
 * One boot of one node. Every {@code now} is in ticks since that boot and never goes back. After
 * any call the shell looks at {@link #wakeAt}, and calls {@link #advance} then. Not thread-safe.
 */
public final class NodeCore {
  private final NodeConfig config;
  private final NodeOutput output;
  private final RandomGenerator random;
  private final Station station;
  private final Holdings holdings;
  private final Outbox outbox;
  private final HealthReport health;
  private final Sampling sampling;
  private long handshakes;

  /**
   * Starts a boot at tick 0.
   *
   * @param boot its number, drawn at random
   * @param kept what earlier boots left on disk, oldest first
   */
  public NodeCore(
      NodeConfig config, int boot, List<Parcel> kept, RandomGenerator random, NodeOutput output) {
    this(config, boot, kept, random, output, ReporterFactory.BUILT_IN);
  }

  /** With a scheme that is being tried out. */
  public NodeCore(
      NodeConfig config,
      int boot,
      List<Parcel> kept,
      RandomGenerator random,
      NodeOutput output,
      ReporterFactory reporters) {
    this.config = config;
    this.output = output;
    this.random = random;
    this.station = new Station(config.links(), config.medium(), random, new Host());
    this.holdings =
        new Holdings(config.links().node(), config.outboxBytes(), station, output::write);
    this.outbox = new Outbox(config.links().node(), boot, holdings);
    this.health = new HealthReport(config.heartbeat());
    holdings.restore(kept);
    this.sampling = new Sampling(config, outbox, reporters, new Slot());
  }

  /** One value for each channel, NaN where there is none. Ticks must rise from sample to sample. */
  public void sample(long now, double[] values) {
    sampling.sample(now, values);
    station.send(now);
  }

  /** Returns the link on which the frame proved authentic, if it did. */
  public OptionalInt receive(byte[] frame, long now) {
    sampling.advance(now);
    OptionalInt link = station.receive(frame, now);
    station.send(now);
    return link;
  }

  public void written(WriteRequest request, long now) {
    holdings.written(request, now);
    station.send(now);
  }

  /** The write has failed, and the shell will try it again. */
  public void notWritten(WriteRequest request, long now) {
    holdings.notWritten(request, now);
    station.send(now);
  }

  public void advance(long now) {
    sampling.advance(now);
    station.send(now);
  }

  public long wakeAt() {
    return Math.min(sampling.wakeAt(), station.wakeAt());
  }

  /** No more samples will come: the open window's report accounts for every reading. */
  public void finish() {
    sampling.finish();
  }

  /** The node is shutting down: the open window is reported at once. */
  public void stop(long now) {
    sampling.stop(now);
  }

  /** For one boot of a device that this node is a proxy for. Its records go as a child's do. */
  public Outbox outboxOf(int device, int boot) {
    return new Outbox(device, boot, holdings);
  }

  /** How often its link to a parent has begun. */
  public long handshakes() {
    return handshakes;
  }

  /** Whether its hellos go unanswered. */
  public boolean isUnwelcomed() {
    return station.isUnwelcomed();
  }

  /** What only the shell knows of the node's health. It goes out with a later report. */
  public void noteHealth(long restarts, long sensorErrors) {
    health.note(restarts, sensorErrors);
  }

  /** How the node dates its ticks, once it has learned the time. */
  public Optional<Dating> dating() {
    return sampling.clock().dating();
  }

  /** Whether the last report has been made, and the parent has all that this node held. */
  public boolean isDrained() {
    return sampling.wakeAt() == NEVER && holdings.isEmpty();
  }

  public Map<Refusal, Long> refusals() {
    return station.refusals();
  }

  private final class Slot implements Sampling.Carrier {
    @Override
    public long reportAt(long close) {
      long grace = config.windows().grace();
      long sendAt = close + config.slot().delay(grace, random);
      holdings.holdUntil(sendAt + config.slot().timeToWrite(grace));
      return sendAt;
    }

    @Override
    public void reported(long tick) {
      health.sendIfNews(tick, outbox, station.refusals());
    }

    @Override
    public void broadcast(byte[] notice) {
      station.broadcast(notice);
    }
  }

  private final class Host implements LinkHost {
    @Override
    public void transmit(int link, byte[] frame) {
      output.transmit(link, frame);
    }

    @Override
    public boolean accept(IncomingBatch batch, long now) {
      return holdings.relay(batch, sampling::takeOver);
    }

    @Override
    public OptionalLong gatewayTime(long now) {
      return sampling.clock().timeAt(now);
    }

    @Override
    public void delivered(List<Parcel> parcels) {
      holdings.delivered(parcels);
    }

    @Override
    public void welcomed() {
      handshakes++;
      sampling.welcomed();
    }

    @Override
    public void timeLearned(long now, long gatewayTime) {
      long delay = SECOND + config.medium().turnaround();
      if (dating().filter(known -> known.isUpsetBy(now, gatewayTime, delay)).isPresent()) {
        station.endChildrensSessions();
      }
      sampling.learnTime(now, gatewayTime);
    }

    @Override
    public void noticeArrived(byte[] notice) throws WireFormatException {
      sampling.notice(notice);
    }
  }
}
