package org.motewatch.gateway.alert;

import static org.motewatch.protocol.time.Micros.DAY;

import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.motewatch.gateway.core.news.Finding;
import org.motewatch.gateway.core.news.Kind;
import org.motewatch.gateway.core.news.NodeTrouble;
import org.motewatch.gateway.core.news.Verdict;
import org.motewatch.gateway.store.AlertBook;
import org.motewatch.gateway.store.Database;
import org.motewatch.gateway.store.Deliveries;
import org.motewatch.gateway.store.Deliveries.Weight;
import org.motewatch.gateway.views.IncidentState;
import org.motewatch.gateway.views.Json;

/** Queues an alert for each outlet that should have it, inside the caller's transaction. */
final class Dispatch {
  /** Frost comes to a whole orchard at once, and one reminder then does for all. */
  static final int SEPARATE_REMINDERS = 3;

  /** An alarm is also an event, whatever its cause. */
  private static final Set<Verdict> FAULT_AND_EVENT = Set.of(Verdict.FAULT, Verdict.EVENT);

  private final AlertBook book;
  private final Deliveries deliveries;
  private final Alerts alerts;
  private final Map<String, Route> outlets;
  private final SiteNodes nodes;
  private final double severe;

  /** An alarm that is {@code severe} notable changes past its limit is no mere dip. */
  Dispatch(Database db, Alerts alerts, Map<String, Route> outlets, SiteNodes nodes, double severe) {
    this.book = new AlertBook(db);
    this.deliveries = new Deliveries(db);
    this.alerts = alerts;
    this.outlets = outlets;
    this.nodes = nodes;
    this.severe = severe;
  }

  /** An outlet that has heard of an incident hears the rest, whatever becomes of either. */
  void raise(
      Event event, AlertBook.Entry entry, String subject, List<IncidentState> others, long now) {
    IncidentState incident = entry.incident();
    deliveries.dropRepeatsOf(incident.id());
    List<String> knowing = knowing(entry);
    for (String outlet : outlets.keySet()) {
      boolean knows = knowing.contains(outlet);
      if (knows || wants(outlet, incident)) {
        queue(
            outlet, knows || event.isFirstWord() ? event : firstWord(incident), entry, others, now);
      }
    }
    book.note(incident.id(), subject, event.toString(), now);
    if (nodes.isAlarm(incident)) {
      book.noteAlarm(incident.id(), now);
    }
    book.forgetBefore(now - DAY);
  }

  /** The incident has spread to more nodes, and so perhaps to another outlet's. */
  void widen(AlertBook.Entry entry, long now) {
    List<String> knowing = knowing(entry);
    for (String outlet : outlets.keySet()) {
      if (!knowing.contains(outlet) && wants(outlet, entry.incident())) {
        queue(outlet, Event.START, entry, List.of(), now);
      }
    }
    book.pass(entry.incident().id());
  }

  /** Where several share a reminder, the worst comes first. */
  void remind(List<AlertBook.Entry> alarms, long now) {
    alarms.forEach(alarm -> deliveries.dropRepeatsOf(alarm.incident().id()));
    List<Map.Entry<AlertBook.Entry, List<String>>> known =
        alarms.stream()
            .sorted(Comparator.comparingDouble(alarm -> -alarm.severity()))
            .map(alarm -> Map.entry(alarm, knowing(alarm)))
            .toList();
    for (String outlet : outlets.keySet()) {
      List<Map.Entry<AlertBook.Entry, List<String>>> own =
          known.stream()
              .filter(
                  one -> one.getValue().contains(outlet) || wants(outlet, one.getKey().incident()))
              .toList();
      if (own.size() <= SEPARATE_REMINDERS) {
        for (Map.Entry<AlertBook.Entry, List<String>> one : own) {
          Event event = one.getValue().contains(outlet) ? Event.REPEAT : Event.START;
          queue(outlet, event, one.getKey(), List.of(), now);
        }
      } else {
        List<IncidentState> others =
            own.stream().skip(1).map(one -> one.getKey().incident()).toList();
        others.forEach(other -> book.noteHeard(other.id(), outlet));
        queue(outlet, Event.REPEAT, own.get(0).getKey(), others, now);
      }
    }
    alarms.forEach(
        alarm -> book.note(alarm.incident().id(), subject(alarm), Event.REPEAT.toString(), now));
  }

  /** One alert for all of them. No outlet is told of its own trouble. */
  void raise(Event event, List<NodeTrouble> troubles, long since, long now) {
    if (event != Event.TROUBLE) {
      deliveries.dropRepeatsOf(0);
    }
    outlets.forEach(
        (outlet, route) -> {
          List<NodeTrouble> own =
              troubles.stream()
                  .filter(one -> !one.subject().equals(outlet))
                  .filter(
                      one ->
                          route.wants(
                              one.blocksLimit() ? FAULT_AND_EVENT : Set.of(Verdict.FAULT),
                              one.nodes(),
                              nodes))
                  .toList();
          if (!own.isEmpty()) {
            Weight weight =
                event == Event.TROUBLE_END || own.stream().noneMatch(NodeTrouble::blocksLimit)
                    ? Weight.ORDINARY
                    : event == Event.TROUBLE ? Weight.NEW_ALARM : Weight.ALARM;
            deliveries.add(
                outlet,
                new Deliveries.Alert(
                    0,
                    "",
                    event.toString(),
                    weight,
                    now,
                    alerts.ofTroubles(event, own, since, now)));
          }
        });
  }

  static Event firstWord(IncidentState incident) {
    return incident.isOpen() ? Event.START : Event.PAST;
  }

  /** A flapping fault must not hush an event at the same place, nor an event an alarm. */
  static String subject(AlertBook.Entry entry) {
    Finding finding = entry.incident().finding();
    boolean apart = finding.kind() == Kind.LIMIT || finding.kind() == Kind.SILENT;
    return Json.text(
        List.of(
            apart ? finding.kind().toString() : finding.verdict().toString(),
            finding.nodes(),
            finding.channels()));
  }

  /** An earlier version kept no record of who has heard. It told all that wanted the verdict. */
  private List<String> knowing(AlertBook.Entry entry) {
    if (entry.toldAs().isEmpty()) {
      return List.of();
    }
    List<String> heard = book.heardBy(entry.incident().id());
    return !heard.contains(AlertBook.UNRECORDED)
        ? heard
        : outlets.entrySet().stream()
            .filter(
                one ->
                    heard.contains(one.getKey())
                        || one.getValue()
                            .wants(entry.toldAs(), entry.incident().finding().nodes(), nodes))
            .map(Map.Entry::getKey)
            .toList();
  }

  private boolean wants(String outlet, IncidentState incident) {
    Finding finding = incident.finding();
    boolean isBoth = finding.kind() == Kind.SILENT && nodes.isAlarm(incident);
    return !incident.withdrawn()
        && outlets
            .getOrDefault(outlet, Route.EVERYTHING)
            .wants(isBoth ? FAULT_AND_EVENT : Set.of(finding.verdict()), finding.nodes(), nodes);
  }

  private void queue(
      String outlet, Event event, AlertBook.Entry entry, List<IncidentState> others, long now) {
    IncidentState incident = entry.incident();
    List<IncidentState> standing =
        event.isAllClear() ? book.alarmsBeside(incident.finding()) : List.of();
    String body =
        standing.isEmpty()
            ? alerts.of(event, incident, nodes.isAlarm(incident), others, now)
            : alerts.ofEndBeside(event, incident, standing.get(0), now);
    deliveries.add(
        outlet,
        new Deliveries.Alert(
            incident.id(),
            subject(entry),
            event.toString(),
            weight(outlet, event, entry),
            now,
            body));
    book.noteHeard(incident.id(), outlet);
  }

  /** Another dip is nothing new to an outlet that has not yet been told of the last one's end. */
  private Weight weight(String outlet, Event event, AlertBook.Entry entry) {
    if (!nodes.isAlarm(entry.incident())) {
      return entry.incident().finding().kind() == Kind.LIMIT && event.isFirstWord()
          ? Weight.ALARM
          : Weight.ORDINARY;
    }
    boolean isKnown =
        event == Event.REPEAT
            || (entry.severity() < severe
                && deliveries.waits(outlet, subject(entry), Event.END.toString()));
    return isKnown ? Weight.ALARM : Weight.NEW_ALARM;
  }
}
