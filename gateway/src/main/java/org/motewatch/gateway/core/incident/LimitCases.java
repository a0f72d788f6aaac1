package org.motewatch.gateway.core.incident;

import static org.motewatch.protocol.time.Micros.NEVER;

import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.motewatch.gateway.core.news.Finding;
import org.motewatch.gateway.core.news.Kind;
import org.motewatch.gateway.core.news.Span;
import org.motewatch.gateway.core.news.Verdict;
import org.motewatch.gateway.core.plan.SitePlan;
import org.motewatch.gateway.core.receive.Description;
import org.motewatch.gateway.core.snapshot.StateIo;
import org.motewatch.profiles.model.ChannelCatalogue;
import org.motewatch.protocol.record.Alarm;
import org.motewatch.protocol.record.Limit;
import org.motewatch.protocol.record.Origin;
import org.motewatch.protocol.time.Dating;

/** The owner's alarms. A suspect sensor changes the wording, and never the alarm. */
public final class LimitCases {
  /** One alarm, in the gateway's terms. */
  public record Crossing(
      Origin origin,
      String name,
      String channel,
      Limit limit,
      long time,
      double value,
      boolean over) {
    private static final Crossing BLANK =
        new Crossing(new Origin(0, 0, 0), "", "", new Limit(false, 0), 0, 0, false);

    public static Crossing of(Alarm alarm, Description description, Dating dating) {
      return new Crossing(
          alarm.origin(),
          description.node().name(),
          description.channel(alarm.channel()).name(),
          alarm.limit(),
          dating.timeAt(alarm.tick()),
          description.value(alarm.channel(), (double) alarm.value()),
          alarm.over());
    }

    /** Not by its time, which a late clock mark may change. */
    public String key() {
      return "limit/" + node() + "/" + origin.boot() + "/" + origin.sequence();
    }

    int node() {
      return origin.node();
    }

    public Span span(long from, long to) {
      return Span.of(name, channel, from, to).onlyPast(limit);
    }

    public Finding finding(ChannelCatalogue channels) {
      return finding(channels, time, false);
    }

    private Finding finding(ChannelCatalogue channels, long start, boolean suspect) {
      String reason =
          Wording.ofLimit(channel, channels.find(channel, 0), limit, value, over, suspect);
      return new Finding(
          Verdict.EVENT, Kind.LIMIT, List.of(name), List.of(channel), start, NEVER, 1, reason);
    }

    private String subject() {
      return node() + "/" + channel + (limit.above() ? ">" : "<") + limit.threshold();
    }

    private Crossing transfer(StateIo io) {
      return new Crossing(
          new Origin(io.i32(node()), io.i32(origin.boot()), io.i64(origin.sequence())),
          io.text(name),
          io.text(channel),
          new Limit(io.flag(limit.above()), io.f64(limit.threshold())),
          io.i64(time),
          io.f64(value),
          io.flag(over));
    }
  }

  /** Says whether a channel of a node is faulty or in doubt. */
  public interface Suspicion {
    boolean isSuspect(int node, String channel);
  }

  private final ChannelCatalogue channels;
  private final Casebook cases;
  private final Map<String, Crossing> raised = new LinkedHashMap<>();

  public LimitCases(SitePlan plan, Casebook cases) {
    this.channels = plan.channels();
    this.cases = cases;
  }

  public void add(Crossing crossing, long windowStart, Suspicion suspicion) {
    Crossing first = raised.remove(crossing.subject());
    if (first != null) {
      // Without an end, it is the node that has restarted and raised the alarm anew.
      long end = crossing.over() ? crossing.time() : crossing.time() - 1;
      if (crossing.over()) {
        boolean suspect = suspicion.isSuspect(first.node(), first.channel()) || wasSuspect(first);
        cases.revise(first.key(), crossing.finding(channels, first.time(), suspect));
      }
      cases.cover(first.key(), first.span(Math.max(windowStart, first.time()), end));
      cases.release(first.key(), end);
    }
    if (!crossing.over()) {
      raised.put(crossing.subject(), crossing);
      cases.hold(crossing.key(), crossing.finding(channels));
    }
  }

  /** A node that restarts forgets its alarms, and raises those that still hold again. */
  public void endAllOf(int node, long time) {
    for (Iterator<Crossing> each = raised.values().iterator(); each.hasNext(); ) {
      Crossing crossing = each.next();
      if (crossing.node() == node && crossing.time() < time) {
        cases.release(crossing.key(), time);
        each.remove();
      }
    }
  }

  public void endWindow(long start, long end, Suspicion suspicion) {
    for (Crossing crossing : raised.values()) {
      cases.cover(crossing.key(), crossing.span(Math.max(start, crossing.time()), end - 1));
      if (suspicion.isSuspect(crossing.node(), crossing.channel())) {
        cases.revise(crossing.key(), crossing.finding(channels, crossing.time(), true));
      }
    }
  }

  public void transfer(StateIo io) {
    io.values(raised, Crossing::subject, () -> Crossing.BLANK, crossing -> crossing.transfer(io));
  }

  private boolean wasSuspect(Crossing first) {
    return !cases.finding(first.key()).equals(first.finding(channels));
  }
}
