package org.motewatch.agent.core.report;

import java.util.List;
import java.util.Map;
import org.motewatch.agent.core.relay.Outbox;
import org.motewatch.protocol.record.Health;
import org.motewatch.protocol.seal.Refusal;

/** Adds the node's health to a report when it has changed, at most once for each heartbeat. */
public final class HealthReport {
  private final long heartbeat;
  private List<Long> said = List.of(0L, 0L, 0L, 0L);
  private long notBefore;
  private long restarts;
  private long sensorErrors;

  public HealthReport(long heartbeat) {
    this.heartbeat = heartbeat;
  }

  public void note(long restartsSoFar, long sensorErrorsSoFar) {
    restarts = restartsSoFar;
    sensorErrors = sensorErrorsSoFar;
  }

  public void sendIfNews(long tick, Outbox outbox, Map<Refusal, Long> refusals) {
    if (tick < notBefore || outbox.isFull()) {
      return;
    }
    long refused = 0;
    for (Map.Entry<Refusal, Long> entry : refusals.entrySet()) {
      refused += entry.getKey().isSuspicious() ? entry.getValue() : 0;
    }
    List<Long> counts = List.of(restarts, outbox.drops(), sensorErrors, refused);
    if (!counts.equals(said)) {
      said = counts;
      notBefore = tick + heartbeat / 2;
      outbox.add(
          origin -> new Health(origin, counts.get(0), counts.get(1), counts.get(2), counts.get(3)));
    }
  }
}
