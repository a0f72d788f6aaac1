package org.motewatch.gateway.core.judge;

import static org.motewatch.protocol.time.Micros.HOUR;
import static org.motewatch.protocol.time.Micros.NEVER;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Consumer;
import org.motewatch.gateway.core.incident.Casebook;
import org.motewatch.gateway.core.incident.Conclusions;
import org.motewatch.gateway.core.incident.Publisher;
import org.motewatch.gateway.core.news.News;
import org.motewatch.gateway.core.plan.SitePlan;
import org.motewatch.gateway.core.receive.Delivery;
import org.motewatch.gateway.core.receive.Description;
import org.motewatch.gateway.core.snapshot.Pages;
import org.motewatch.gateway.core.snapshot.Shelf;
import org.motewatch.gateway.core.snapshot.StateIo;
import org.motewatch.protocol.record.Report;
import org.motewatch.protocol.record.WindowClusters;
import org.motewatch.protocol.time.Windows;

/**
 * Judges each window at its deadline. A window's verdicts depend only on the records that speak of
 * it and of earlier ones, so judging again after a backlog gives the incidents of a run without
 * one.
 */
public final class Timeline {
  /** News older than this is kept in the ranges, but judged as if it were only this old. */
  public static final long HORIZON = 36 * HOUR;

  /** While a backlog keeps coming, going back waits for up to this share of its length. */
  private static final int WAITING_SHARE = 4;

  private final SitePlan plan;
  private final Windows windows;
  private final Consumer<News> news;
  private final Publisher publisher;
  private final Consumer<byte[]> broadcast;
  private final Checkpoints checkpoints;
  private final Trays trays;

  /** When each node became part of the site; it cannot have been silent before. */
  private final Map<Integer, Long> joined = new TreeMap<>();

  /** The owner's word is kept like a record, since its window may be judged again. */
  private final List<Acceptance> acceptances = new ArrayList<>();

  private record Acceptance(long window, int node) {}

  private Casebook cases = new Casebook();
  private Judge judge;

  private long next;
  private long last = NEVER;

  /** The earliest window that has had late news since it was judged; NEVER if none. */
  private long staleFrom = NEVER;

  private long staleSince;
  private long lastLateArrival;

  public Timeline(
      SitePlan plan, long now, Shelf shelf, Consumer<News> news, Consumer<byte[]> broadcast) {
    this.plan = plan;
    this.windows = plan.windows();
    this.publisher = new Publisher(news);
    this.news = news;
    this.broadcast = broadcast;
    this.checkpoints = new Checkpoints(HORIZON / windows.length() + 1, shelf);
    this.trays = new Trays(shelf);
    plan.members().forEach(member -> joined.put(member.id(), now));
    this.next = windows.indexAt(now);
    this.judge = newJudge();
    checkpoints.add(next, this::transferJudge, NEVER);
  }

  public void add(Delivery delivery, Description description, long now) {
    long window = windowOf(delivery);
    trays.add(window, delivery);
    if (delivery.record() instanceof Report || delivery.record() instanceof WindowClusters) {
      news.accept(new News.Arrival(description.node().name(), now, window < next));
    }
    noteChange(window, now);
  }

  /** One that is older than the horizon stays as it was dated. */
  public void redate(Delivery was, Delivery is, long now) {
    if (was.window(windows) >= checkpoints.oldest()) {
      trays.withdraw(windowOf(was), was);
      noteChange(windowOf(was), now);
      trays.add(windowOf(is), is);
      noteChange(windowOf(is), now);
    }
  }

  public void acceptNewNormal(int node) {
    acceptances.add(new Acceptance(next, node));
  }

  public List<Integer> neighbours(int node) {
    return judge.neighbours(node);
  }

  /** For an incident that is not judged here. */
  public long newIncidentId() {
    return publisher.newId();
  }

  public long nextDeadline() {
    return next > last ? NEVER : windows.deadline(next);
  }

  public void advance(long now) {
    while (nextDeadline() <= now) {
      boolean backlogIsIn = now - lastLateArrival >= windows.length() / 2;
      if (staleFrom != NEVER
          && (backlogIsIn || next - staleSince >= (staleSince - staleFrom) / WAITING_SHARE)) {
        judgeAgain(now);
      }
      Conclusions conclusions = new Conclusions();
      cases.reportTo(conclusions, false);
      judge(next++, conclusions);
      publisher.publish(conclusions, now);
      conclusions.notices().forEach(broadcast);
    }
  }

  /** No window after the one that holds {@code time} is to be judged. */
  public void stopAfter(long time) {
    last = windows.indexAt(time);
  }

  /** Judges what came late, and ends every incident by {@code time}. */
  public void finish(long time, long now) {
    if (staleFrom != NEVER) {
      judgeAgain(now);
    }
    Conclusions conclusions = new Conclusions();
    conclusions.beginWindow(next);
    cases.reportTo(conclusions, false);
    cases.endAll(time);
    publisher.publish(conclusions, now);
  }

  /** Ends the incidents of a timeline with other windows or another scheme, and follows its ids. */
  public void succeed(Timeline earlier, long time) {
    earlier.finish(time, time);
    publisher.continueAfter(earlier.publisher);
  }

  public void transfer(StateIo io) {
    List<Map.Entry<Integer, Long>> members = new ArrayList<>(joined.entrySet());
    io.each(
        members,
        () -> Map.entry(0, 0L),
        one -> Map.entry(io.i32(one.getKey()), io.i64(one.getValue())));
    members.forEach(one -> joined.replace(one.getKey(), one.getValue()));
    next = io.i64(next);
    last = io.i64(last);
    staleFrom = io.i64(staleFrom);
    staleSince = io.i64(staleSince);
    lastLateArrival = io.i64(lastLateArrival);
    transferJudge(io);
    publisher.transfer(io);
    checkpoints.transfer(io);
    io.each(
        acceptances,
        () -> new Acceptance(0, 0),
        one -> new Acceptance(io.i64(one.window()), io.i32(one.node())));
    trays.transfer(io);
  }

  private long windowOf(Delivery delivery) {
    return Math.max(checkpoints.oldest(), delivery.window(windows));
  }

  private void noteChange(long window, long now) {
    if (window < next) {
      staleSince = staleFrom == NEVER ? next : staleSince;
      staleFrom = Math.min(staleFrom, window);
      lastLateArrival = now;
    }
  }

  private void judgeAgain(long now) {
    Map.Entry<Long, Pages> checkpoint = checkpoints.rewindTo(staleFrom);
    checkpoint.getValue().restore(this::transferJudge);
    Conclusions conclusions = new Conclusions();
    conclusions.beginWindow(checkpoint.getKey() - 1);
    cases.reportTo(conclusions, true);
    for (long window = checkpoint.getKey(); window < next; window++) {
      judge(window, conclusions);
    }
    publisher.replace(checkpoint.getKey(), conclusions, judge.nodeNames(), now);
    staleFrom = NEVER;
  }

  private void judge(long window, Conclusions conclusions) {
    if (checkpoints.isDue(window)) {
      checkpoints.add(window, this::transferJudge, staleFrom);
      // Windows that are to be judged again, or are being, hold on to their records.
      if (staleFrom == NEVER) {
        trays.forgetBefore(checkpoints.oldest());
        acceptances.removeIf(one -> one.window() < checkpoints.oldest());
        publisher.forgetBefore(checkpoints.oldest());
      }
    }

    conclusions.beginWindow(window);
    for (Acceptance acceptance : acceptances) {
      if (acceptance.window() == window) {
        judge.acceptNewNormal(acceptance.node(), window);
      }
    }
    judge.judge(window, trays.toJudge(window), conclusions);
  }

  private void transferJudge(StateIo io) {
    if (io.isRestoring()) {
      cases = new Casebook();
      judge = newJudge();
    }
    cases.transfer(io);
    judge.transfer(io);
  }

  private Judge newJudge() {
    return switch (plan.scheme()) {
      case STANDING -> new StandingJudge(plan, joined, cases);
      case PIGEONHOLE -> new PigeonholeJudge(plan, cases);
    };
  }
}
