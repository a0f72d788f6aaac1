package org.motewatch.gateway.alert;

import static org.motewatch.protocol.time.Micros.DAY;
import static org.motewatch.protocol.time.Micros.HOUR;
import static org.motewatch.protocol.time.Micros.MINUTE;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.motewatch.gateway.core.news.NodeTrouble;
import org.motewatch.gateway.store.AlertBook;
import org.motewatch.gateway.store.Database;
import org.motewatch.gateway.store.TroubleBook;
import org.motewatch.gateway.store.TroubleBook.Told;

/**
 * Tells each trouble once, reminds of those that block a limit, and says when they are over. Those
 * that come together share an alert. Its writes belong in the caller's transaction.
 */
final class TroubleAlerts {
  /** So many alerts of a sort go out at once in an hour. Further ones wait, and gather troubles. */
  private static final int PROMPT_ALERTS = 3;

  private static final int MOST_DOUBLINGS = 4;

  /** Nobody can acknowledge a trouble, and a new probe may take days to come. */
  private static final long LONGEST_PAUSE = DAY;

  private final TroubleBook told;
  private final AlertBook log;
  private final Dispatch dispatch;
  private final long repeat;

  /** For so long a trouble of the gateway's own must last, and any trouble must stay away. */
  private final long settling;

  private final Map<String, Long> ownSince = new HashMap<>();
  private final Map<String, Long> lastSeen = new HashMap<>();

  TroubleAlerts(Database db, Dispatch dispatch, long repeat) {
    this.told = new TroubleBook(db);
    this.log = new AlertBook(db);
    this.dispatch = dispatch;
    this.repeat = repeat;
    this.settling = Math.min(MINUTE, repeat);
  }

  /** Until {@code nodesHeardBy}, a trouble from before a restart may only seem to be over. */
  void tell(List<NodeTrouble> ofNodes, List<NodeTrouble> own, long now, long nodesHeardBy) {
    Map<String, Told> before = told.all();
    Map<String, NodeTrouble> present = new LinkedHashMap<>();
    ofNodes.forEach(one -> present.put(one.subject(), one));
    ownSince.keySet().retainAll(own.stream().map(NodeTrouble::subject).toList());
    for (NodeTrouble one : own) {
      long since = ownSince.computeIfAbsent(one.subject(), any -> now);
      if (now - since >= settling || before.containsKey(one.subject())) {
        present.put(one.subject(), one);
      }
    }
    lastSeen.keySet().retainAll(before.keySet());
    present.keySet().forEach(subject -> lastSeen.put(subject, now));
    List<Told> over = new ArrayList<>();
    before.forEach(
        (subject, one) -> {
          long seen = lastSeen.computeIfAbsent(subject, any -> Math.max(now, nodesHeardBy));
          if (now > seen && now - seen >= quietNeeded(subject, now)) {
            over.add(one);
          }
        });
    // The ends come first, so that none is the last word after a new trouble.
    callOff(over, now);
    List<NodeTrouble> news = present.values().stream().filter(one -> isNews(one, before)).toList();
    introduce("troubles", news.stream().filter(one -> !one.blocksLimit()).toList(), now);
    introduce("blocked limits", news.stream().filter(NodeTrouble::blocksLimit).toList(), now);
    remind(present, now);
  }

  private static boolean isNews(NodeTrouble trouble, Map<String, Told> before) {
    Told known = before.get(trouble.subject());
    return known == null
        || (trouble.blocksLimit() && !known.trouble().blocksLimit())
        || !known.trouble().nodes().containsAll(trouble.nodes());
  }

  /** The more often a trouble has come back today, the longer it must stay away to be over. */
  private long quietNeeded(String subject, long now) {
    int ends = log.eventsAfter("trouble " + subject, now - DAY).size();
    return settling << (2 * Math.min(ends, MOST_DOUBLINGS));
  }

  private void introduce(String sort, List<NodeTrouble> troubles, long now) {
    if (!troubles.isEmpty() && takeTurn(sort, now)) {
      dispatch.raise(Event.TROUBLE, troubles, now, now);
      troubles.forEach(one -> told.put(new Told(one, now, now)));
    }
  }

  private void callOff(List<Told> over, long now) {
    if (!over.isEmpty() && takeTurn("ends of troubles", now)) {
      raise(Event.TROUBLE_END, over, now);
      for (Told one : over) {
        told.remove(one.trouble().subject());
        log.log("trouble " + one.trouble().subject(), Event.TROUBLE_END.toString(), now);
      }
    }
  }

  private void remind(Map<String, NodeTrouble> present, long now) {
    List<Told> blocking = new ArrayList<>();
    for (Told one : told.all().values()) {
      NodeTrouble trouble = present.get(one.trouble().subject());
      if (trouble != null && trouble.blocksLimit() && one.trouble().blocksLimit()) {
        blocking.add(new Told(trouble, one.since(), one.toldAt()));
      }
    }
    if (blocking.stream()
        .anyMatch(
            one -> now >= Reminders.dueAt(one.since(), one.toldAt(), repeat, LONGEST_PAUSE))) {
      raise(Event.TROUBLE_REPEAT, blocking, now);
      blocking.forEach(one -> told.put(new Told(one.trouble(), one.since(), now)));
    }
  }

  private void raise(Event event, List<Told> all, long now) {
    long since = all.stream().mapToLong(Told::since).min().orElseThrow();
    dispatch.raise(event, all.stream().map(Told::trouble).toList(), since, now);
  }

  /** Whether an alert of this sort may go out now. If so, it is counted. */
  private boolean takeTurn(String sort, long now) {
    int beyond = log.eventsAfter(sort, now - HOUR).size() - PROMPT_ALERTS;
    if (beyond >= 0
        && !log.eventsAfter(sort, now - (settling << Math.min(beyond, MOST_DOUBLINGS))).isEmpty()) {
      return false;
    }
    log.log(sort, Event.TROUBLE.toString(), now);
    log.forgetBefore(now - DAY);
    return true;
  }
}
