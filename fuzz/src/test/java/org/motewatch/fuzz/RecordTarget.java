package org.motewatch.fuzz;

import static org.motewatch.protocol.time.Micros.HOUR;
import static org.motewatch.protocol.time.Micros.MINUTE;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.motewatch.gateway.core.GatewayCore;
import org.motewatch.gateway.core.GatewayOutput;
import org.motewatch.gateway.core.StoreRequest;
import org.motewatch.gateway.core.news.News;
import org.motewatch.gateway.core.plan.Member;
import org.motewatch.gateway.core.plan.Reasoning;
import org.motewatch.gateway.core.plan.SitePlan;
import org.motewatch.gateway.rules.RuleFile;
import org.motewatch.profiles.InputException;
import org.motewatch.profiles.Profiles;
import org.motewatch.protocol.record.NodeRecord;
import org.motewatch.protocol.record.Scheme;
import org.motewatch.protocol.record.WindowClusters;
import org.motewatch.protocol.wire.RecordCodec;
import org.motewatch.protocol.wire.WireFormatException;
import org.motewatch.protocol.wire.WireWriter;

/**
 * Whatever nodes that hold their keys may say, through the codec and on into the gateway's verdicts
 * and its snapshot. A step is a record, and the minutes that pass before it.
 */
final class RecordTarget implements Target, GatewayOutput {
  private static final int NODES = 3;
  private static final long LONGEST_RUN = 6 * HOUR;

  private final SitePlan plan =
      new SitePlan(
          IntStream.rangeClosed(1, NODES)
              .mapToObj(node -> new Member(node, "n" + node, node, 0, "", 0))
              .toList(),
          Scheme.STANDING,
          Records.WINDOWS,
          2,
          HOUR,
          Profiles.builtIn().channels(),
          Reasoning.by(RuleFile.builtIn()));
  private long now;

  @Override
  public List<byte[]> seeds() {
    List<byte[]> seeds = new ArrayList<>();
    for (int scheme = 0; scheme < 2; scheme++) {
      for (int nodes : new int[] {1, NODES}) {
        Script script = new Script();
        for (int node = 1; node <= nodes; node++) {
          Records.of(node).forEach(record -> script.add(2, record));
        }
        seeds.add(new WireWriter().bytes(script.toBytes()).u8(scheme).toBytes());
      }
    }
    return seeds;
  }

  @Override
  public void parse(byte[] input) throws IOException {
    boolean standing = input.length == 0 || input[input.length - 1] % 2 == 0;
    SitePlan site = plan.with(standing ? Scheme.STANDING : Scheme.PIGEONHOLE, plan.windows());
    now = Records.START;
    GatewayCore core = new GatewayCore(site, List.of(), new Random(1), this, now);
    Script.play(
        input,
        (minutes, bytes) -> {
          now = Math.min(Records.START + LONGEST_RUN, now + minutes * MINUTE);
          if (isAdmitted(bytes)) {
            try {
              core.recover(bytes, now);
            } catch (WireFormatException e) {
              throw new AssertionError(e);
            }
          }
        });
    now += HOUR;
    core.advance(now);
    GatewayCore restored = new GatewayCore(site, List.of(), new Random(1), this, now);
    try {
      restored.restore(core.snapshot());
    } catch (InputException e) {
      throw new AssertionError("the gateway cannot read its own snapshot", e);
    }
    restored.finish(now, now);
  }

  @Override
  public void transmit(int port, int link, byte[] frame) {}

  @Override
  public void store(StoreRequest request) {}

  @Override
  public void publish(News news) {}

  private static boolean isAdmitted(byte[] bytes) {
    NodeRecord record;
    try {
      record = RecordCodec.decode(bytes);
    } catch (WireFormatException refused) {
      return false;
    }
    try {
      if (!RecordCodec.decode(RecordCodec.encode(record)).equals(record)) {
        throw new AssertionError(record + " changes when it is encoded again");
      }
    } catch (WireFormatException e) {
      throw new AssertionError(record + " cannot be encoded again", e);
    }
    return record.origin().node() <= NODES
        && !(record instanceof WindowClusters clusters
            && clusters.candidates().stream().anyMatch(reading -> reading.node() > NODES));
  }
}
