package org.motewatch.gateway.core;

import java.nio.ByteBuffer;
import java.util.Map;
import java.util.OptionalLong;
import java.util.random.RandomGenerator;
import java.util.zip.CRC32C;
import org.motewatch.gateway.core.judge.Timeline;
import org.motewatch.gateway.core.plan.Member;
import org.motewatch.gateway.core.plan.SitePlan;
import org.motewatch.gateway.core.receive.Intake;
import org.motewatch.gateway.core.snapshot.StateIo;
import org.motewatch.profiles.InputException;
import org.motewatch.protocol.link.IncomingBatch;
import org.motewatch.protocol.link.LinkHost;
import org.motewatch.protocol.link.Links;
import org.motewatch.protocol.link.Medium;
import org.motewatch.protocol.link.Station;
import org.motewatch.protocol.seal.Refusal;
import org.motewatch.protocol.wire.RecordCodec;
import org.motewatch.protocol.wire.WireFormatException;

/**
 * The gateway without its threads, ports and disk. Every {@code now} is the gateway's time, and
 * never goes back. After any call the shell looks at {@link #wakeAt}, and calls {@link #advance}
 * then. Not thread-safe.
 */
public final class GatewayCore {
  private static final int SNAPSHOT_VERSION = 1;

  private final SitePlan plan;
  private final GatewayOutput output;
  private final Station station;
  private final Intake intake;
  private final Timeline timeline;
  private long now;

  /** Outside a simulation, {@code random} must be cryptographically strong. */
  public GatewayCore(
      SitePlan plan,
      Links links,
      Medium medium,
      RandomGenerator random,
      GatewayOutput output,
      long start) {
    this.plan = plan;
    this.output = output;
    this.now = start;
    this.station = new Station(links, medium, random, new Host());
    this.timeline = new Timeline(plan, start, output::publish, station::broadcast);
    this.intake =
        new Intake(
            plan,
            output::publish,
            (delivery, description) -> timeline.add(delivery, description, now));
  }

  public void receive(byte[] frame, long time) {
    judgeUntil(time);
    station.receive(frame, time);
    station.send(time);
  }

  public void stored(StoreRequest request, long time) {
    judgeUntil(time);
    request.records.forEach(record -> intake.accept(record, time));
    station.stored(request.batch);
    station.send(time);
  }

  /** Takes in a record that was stored after the snapshot from which this core was restored. */
  public void recover(byte[] payload, long time) throws WireFormatException {
    judgeUntil(time);
    intake.accept(RecordCodec.decode(payload), time);
  }

  public void advance(long time) {
    judgeUntil(time);
    station.send(time);
  }

  public long wakeAt() {
    return Math.min(timeline.nextDeadline(), station.wakeAt());
  }

  /** The readings end at this time, so the silence after it is not judged. */
  public void stopAfter(long lastReading) {
    timeline.stopAfter(lastReading);
  }

  /** Ends a run that was told where to stop: every incident ends, and every range is published. */
  public void finish(long lastReading, long time) {
    judgeUntil(time);
    timeline.finish(lastReading, time);
    intake.finish(lastReading);
  }

  public Map<Refusal, Long> refusals() {
    return station.refusals();
  }

  /**
   * All that later verdicts depend on. Session keys are left out on purpose: a restored counter
   * would repeat nonces, so the nodes shake hands again.
   */
  public byte[] snapshot() {
    byte[] state = StateIo.save(this::transfer);
    return ByteBuffer.allocate(state.length + Integer.BYTES)
        .put(state)
        .putInt(checksum(state, state.length))
        .array();
  }

  /**
   * Takes up a snapshot, in a core that has had no input.
   *
   * @throws InputException if it is damaged, of an unknown version, or of another site
   */
  public void restore(byte[] snapshot) {
    int length = snapshot.length - Integer.BYTES;
    if (length <= 0 || ByteBuffer.wrap(snapshot).getInt(length) != checksum(snapshot, length)) {
      throw new InputException("the gateway's snapshot is damaged");
    }
    StateIo.restore(snapshot, this::transfer);
  }

  private void transfer(StateIo io) {
    int version = io.i32(SNAPSHOT_VERSION);
    if (version != SNAPSHOT_VERSION) {
      throw new InputException(
          "the gateway's snapshot has version " + version + ", which is not known");
    }
    String site =
        plan.scheme()
            + "/"
            + plan.windows().length()
            + "/"
            + plan.members().stream().map(Member::id).sorted().toList();
    if (!io.text(site).equals(site)) {
      throw new InputException(
          "the gateway's snapshot is of a site with other nodes, windows or scheme");
    }
    now = io.i64(now);
    intake.transfer(io);
    timeline.transfer(io);
  }

  private void judgeUntil(long time) {
    now = time;
    if (timeline.nextDeadline() <= time) {
      timeline.advance(time);
      intake.giveUpBefore(time - Timeline.HORIZON);
    }
  }

  private static int checksum(byte[] bytes, int length) {
    CRC32C crc = new CRC32C();
    crc.update(bytes, 0, length);
    return (int) crc.getValue();
  }

  private final class Host implements LinkHost {
    @Override
    public void transmit(int link, byte[] frame) {
      output.transmit(link, frame);
    }

    @Override
    public boolean accept(IncomingBatch batch, long time) {
      output.store(new StoreRequest(batch, station::count));
      return true;
    }

    @Override
    public OptionalLong gatewayTime(long time) {
      return OptionalLong.of(time);
    }
  }
}
