package org.motewatch.gateway.alert;

import static org.motewatch.protocol.time.Micros.HOUR;
import static org.motewatch.protocol.time.Micros.MINUTE;
import static org.motewatch.protocol.time.Micros.NEVER;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.motewatch.gateway.core.news.Kind;
import org.motewatch.gateway.core.news.NodeTrouble;
import org.motewatch.gateway.core.news.Verdict;
import org.motewatch.gateway.core.plan.SitePlan;
import org.motewatch.gateway.core.state.WatchedNode;
import org.motewatch.gateway.store.AlertBook;
import org.motewatch.gateway.store.Database;
import org.motewatch.gateway.views.IncidentState;

/**
 * Decides which alerts go out, and queues them in the database. All that it remembers is there too,
 * so a restart neither loses nor repeats one.
 */
public final class Herald {
  /** A subject that begins more often than this in an hour is flapping. */
  private static final int STARTS_AN_HOUR = 3;

  /** Clearly worse is so many notable changes more, and at least this share more. */
  private static final double WORSE_NOTABLES = 3;

  private static final double WORSE_SHARE = 0.5;

  /** After an outage, a node's next try is at most this far off. */
  private static final long LONGEST_BACKOFF = 10 * MINUTE;

  private final Database db;
  private final AlertBook book;
  private final SiteNodes nodes;
  private final Dispatch dispatch;
  private final Reminders reminders;
  private final TroubleAlerts troubles;
  private final long repeat;
  private final long window;
  private final long patience;
  private long backlogsInBy = Long.MIN_VALUE;

  /**
   * Each outlet has a route, under its name.
   *
   * @param repeat before the first reminder of an alarm
   */
  public Herald(
      Database db, Alerts alerts, Map<String, Route> outlets, long repeat, SitePlan plan) {
    this.db = db;
    this.book = new AlertBook(db);
    this.nodes = new SiteNodes(db, plan);
    this.dispatch = new Dispatch(db, alerts, outlets, nodes, WORSE_NOTABLES);
    this.reminders = new Reminders(book, dispatch, nodes, repeat);
    this.troubles = new TroubleAlerts(db, dispatch, repeat);
    this.repeat = repeat;
    this.window = plan.windows().length();
    this.patience = WatchedNode.patience(plan.heartbeat(), 0, plan.windows());
  }

  /**
   * The gateway was deaf for so long, so its nodes only seem silent until their backlogs are in.
   */
  public void resume(long now, long outage) {
    backlogsInBy = now + patience + Math.min(outage, LONGEST_BACKOFF);
  }

  /** Tells what has become of the incidents. */
  public void tell(long now) {
    nodes.forget();
    db.write(
        () -> {
          Map<String, List<AlertBook.Entry>> newBySubject = new LinkedHashMap<>();
          for (AlertBook.Entry entry : book.untold()) {
            if (!entry.toldAs().isEmpty()) {
              followUp(entry, now);
            } else if (entry.incident().withdrawn()) {
              book.pass(entry.incident().id());
            } else if (hasSettled(entry, now) && nodes.isAlarm(entry.incident())) {
              // However often it has come and gone, this may be the time that it stays.
              dispatch.raise(Event.START, entry, Dispatch.subject(entry), List.of(), now);
            } else if (hasSettled(entry, now)) {
              newBySubject
                  .computeIfAbsent(Dispatch.subject(entry), any -> new ArrayList<>())
                  .add(entry);
            }
          }
          newBySubject.forEach((subject, entries) -> introduce(subject, entries, now));
          for (AlertBook.Entry alarm : book.worseBy(WORSE_NOTABLES, WORSE_SHARE)) {
            dispatch.raise(
                Event.WORSE, book.unacknowledge(alarm), Dispatch.subject(alarm), List.of(), now);
          }
          reminders.remind(now);
        });
  }

  /**
   * Tells what has become of the troubles, given all that there are at present. Those of the nodes
   * are told at once. The gateway's own wait a little, since a connection often comes back.
   */
  public void tellTroubles(List<NodeTrouble> ofNodes, List<NodeTrouble> own, long now) {
    nodes.forget();
    db.write(() -> troubles.tell(ofNodes, own, now, backlogsInBy));
  }

  /**
   * A silence is often explained a little later by a backlog, and a spike turns out to be the start
   * of noise. What is over is in no hurry.
   */
  private boolean hasSettled(AlertBook.Entry entry, long now) {
    IncidentState incident = entry.incident();
    long secondLook = incident.incident().decided() + 2 * window;
    if (incident.finding().kind() == Kind.SILENT) {
      return now
          >= Math.max(backlogsInBy, incident.isOpen() ? secondLook : entry.changed() + patience);
    }
    return incident.isOpen() || incident.finding().verdict() == Verdict.EVENT || now >= secondLook;
  }

  private void followUp(AlertBook.Entry entry, long now) {
    IncidentState incident = entry.incident();
    if (incident.withdrawn() || !(incident.isOpen() || entry.sameStage())) {
      dispatch.raise(lastWord(incident), entry, Dispatch.subject(entry), List.of(), now);
      return;
    }
    boolean isAlarm = nodes.isAlarm(incident);
    if (isAlarm && (!entry.sameStage() || entry.alarmedAt() == NEVER)) {
      dispatch.raise(Event.START, entry, Dispatch.subject(entry), List.of(), now);
      return;
    } else if (entry.sameStage() && entry.sameVerdict()) {
      dispatch.widen(entry, now);
      return;
    }
    // One incident can flap too, between verdicts or between open and over.
    String own = "#" + incident.id();
    if (book.eventsAfter(own, now - HOUR).size() < STARTS_AN_HOUR) {
      dispatch.raise(entry.sameStage() ? Event.CHANGE : Event.START, entry, own, List.of(), now);
    }
  }

  private void introduce(String subject, List<AlertBook.Entry> entries, long now) {
    List<String> lastHour = book.eventsAfter(subject, now - HOUR);
    List<AlertBook.Entry> open =
        entries.stream().filter(entry -> entry.incident().isOpen()).toList();
    if (lastHour.contains(Event.FLAPPING.toString())) {
      // An event that lasts cannot wait for the hour's summary.
      if (!open.isEmpty()
          && open.get(0).incident().finding().verdict() == Verdict.EVENT
          && book.eventsAfter(subject, now - repeat).isEmpty()) {
        open.forEach(entry -> dispatch.raise(Event.START, entry, subject, List.of(), now));
      }
      return;
    }
    long starts =
        lastHour.stream()
            .filter(
                event ->
                    event.equals(Event.START.toString()) || event.equals(Event.PAST.toString()))
            .count();
    boolean flapsOn =
        entries.size() > 1
            && book.eventsAfter(subject, now - 2 * HOUR).contains(Event.FLAPPING.toString());
    if (!flapsOn && starts + entries.size() <= STARTS_AN_HOUR) {
      entries.forEach(
          entry ->
              dispatch.raise(Dispatch.firstWord(entry.incident()), entry, subject, List.of(), now));
      return;
    }
    AlertBook.Entry latest =
        open.isEmpty() ? entries.get(entries.size() - 1) : open.get(open.size() - 1);
    List<IncidentState> over =
        entries.stream()
            .filter(entry -> !entry.equals(latest))
            .map(AlertBook.Entry::incident)
            .filter(one -> !one.isOpen())
            .toList();
    over.forEach(one -> book.pass(one.id()));
    dispatch.raise(Event.FLAPPING, latest, subject, over, now);
    open.stream()
        .filter(entry -> !entry.equals(latest))
        .forEach(entry -> dispatch.raise(Event.START, entry, subject, List.of(), now));
  }

  private static Event lastWord(IncidentState incident) {
    if (!incident.withdrawn()) {
      return Event.END;
    }
    return incident.partOf() == 0 ? Event.WITHDRAWN : Event.MERGED;
  }
}
