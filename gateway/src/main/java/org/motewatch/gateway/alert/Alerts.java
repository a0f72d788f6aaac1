package org.motewatch.gateway.alert;

import static org.motewatch.protocol.time.Micros.NEVER;

import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.motewatch.gateway.core.news.Finding;
import org.motewatch.gateway.core.news.Kind;
import org.motewatch.gateway.core.news.News;
import org.motewatch.gateway.core.news.NodeTrouble;
import org.motewatch.gateway.core.news.Verdict;
import org.motewatch.gateway.documents.IncidentDocuments;
import org.motewatch.gateway.documents.SiteDocuments;
import org.motewatch.gateway.views.Headline;
import org.motewatch.gateway.views.IncidentState;
import org.motewatch.gateway.views.Json;
import org.motewatch.protocol.time.Micros;

/**
 * Words a site's alerts as JSON. docs/alerts.md explains each key.
 *
 * @param dashboard the address at which the owner sees the dashboard; empty if it is not known
 */
public record Alerts(String site, String dashboard) {
  static final int MOST_OTHERS = 200;
  private static final int MOST_LINES = 8;

  private static final int QUIET_PRIORITY = 2;
  private static final int ORDINARY_PRIORITY = 3;
  private static final int EVENT_PRIORITY = 4;
  private static final int ALARM_PRIORITY = 5;

  private static final DateTimeFormatter LOCAL_TIME =
      DateTimeFormatter.ofPattern("d MMM HH:mm z", Locale.ENGLISH).withZone(ZoneId.systemDefault());

  /** It has the keys of a real one, and goes out whatever the filters are. */
  public String test(long now) {
    Finding finding =
        new Finding(
            Verdict.EVENT,
            Kind.LIMIT,
            List.of("test"),
            List.of("test"),
            now,
            now,
            1,
            "This is a test. Alerts from " + site + " reach you.");
    return document(
        Event.TEST,
        "Test of Motewatch",
        finding.reason(),
        ALARM_PRIORITY,
        IncidentState.of(new News.Incident(0, now, finding)),
        List.of(),
        now);
  }

  /**
   * Troubles are no incidents. Each stands in as one with the id 0, so that the alert has the keys
   * of any other and fills any template.
   *
   * @param since when they were first told
   */
  public String ofTroubles(Event event, List<NodeTrouble> troubles, long since, long now) {
    boolean over = event == Event.TROUBLE_END;
    boolean blocksLimit = troubles.stream().anyMatch(NodeTrouble::blocksLimit);
    List<IncidentState> standIns =
        troubles.stream().map(one -> standIn(one, since, over ? now : NEVER)).toList();
    String sentences = lines(standIns.stream().map(one -> one.finding().reason()).toList());
    return document(
        event,
        event.heading
            + troubles.get(0).subject()
            + (troubles.size() > 1 ? " and " + (troubles.size() - 1) + " more" : ""),
        over
            ? "This is no longer so: " + sentences
            : (blocksLimit ? "An alarm could be missed. " : "") + sentences,
        over ? QUIET_PRIORITY : blocksLimit ? ALARM_PRIORITY : ORDINARY_PRIORITY,
        standIns.get(0),
        standIns.subList(1, standIns.size()),
        now);
  }

  /** An alarm is an open incident that has a limit's priority. */
  String of(
      Event event, IncidentState incident, boolean isAlarm, List<IncidentState> others, long now) {
    return document(
        event,
        event.heading + Headline.of(incident.finding()),
        message(event, incident, others),
        isAlarm ? ALARM_PRIORITY : priority(event, incident),
        incident,
        others,
        now);
  }

  /** An end that must not read as an all-clear, because an alarm stands on the same channel. */
  String ofEndBeside(Event event, IncidentState incident, IncidentState standing, long now) {
    return document(
        event,
        Event.REPEAT.heading + Headline.of(standing.finding()),
        message(Event.START, standing, List.of())
            + "\nOnly this is over: "
            + message(event, incident, List.of()),
        ORDINARY_PRIORITY,
        incident,
        List.of(),
        now);
  }

  /** One to a line, as many as a phone's screen has room for. */
  static String lines(List<String> all) {
    return String.join("\n", all.subList(0, Math.min(all.size(), MOST_LINES)))
        + (all.size() > MOST_LINES ? "\nAnd " + (all.size() - MOST_LINES) + " more." : "");
  }

  private String document(
      Event event,
      String title,
      String message,
      int priority,
      IncidentState incident,
      List<IncidentState> others,
      long now) {
    return Json.text(
        Json.object(
            "format",
            SiteDocuments.FORMAT,
            "event",
            event.toString(),
            "site",
            site,
            "time",
            Json.time(now),
            "title",
            title,
            "message",
            message,
            "priority",
            priority,
            "link",
            dashboard.isEmpty() || incident.id() == 0
                ? dashboard
                : dashboard + "#/incidents/" + incident.id(),
            "incident",
            brief(event, incident, title),
            "count",
            others.size() + 1,
            "others",
            others.stream().limit(MOST_OTHERS).map(one -> brief(event, one, title)).toList()));
  }

  private static Map<String, @Nullable Object> brief(
      Event event, IncidentState incident, String title) {
    Map<String, @Nullable Object> brief = IncidentDocuments.brief(incident);
    if (incident.id() == 0 && event != Event.TEST) {
      brief.put("title", title);
    }
    return brief;
  }

  private static IncidentState standIn(NodeTrouble trouble, long start, long end) {
    String reason =
        trouble.subject()
            + ": "
            + trouble.problem()
            + (trouble.problem().endsWith(".") || trouble.problem().endsWith("?") ? "" : ".");
    return IncidentState.of(
        new News.Incident(
            0,
            start,
            new Finding(
                Verdict.FAULT, Kind.NONE, trouble.nodes(), List.of(), start, end, 1, reason)));
  }

  private static String message(Event event, IncidentState incident, List<IncidentState> others) {
    Finding finding = incident.finding();
    String when =
        finding.end() == NEVER
            ? " Since " + local(finding.start()) + "."
            : local(finding.start()).equals(local(finding.end()))
                ? " At " + local(finding.start()) + "."
                : " From " + local(finding.start()) + " to " + local(finding.end()) + ".";
    return switch (event) {
      case TEST, TROUBLE, TROUBLE_REPEAT, TROUBLE_END -> finding.reason();
      case START, PAST, END, WORSE -> finding.reason() + when;
      case REPEAT ->
          finding.reason()
              + when
              + (others.isEmpty()
                  ? " "
                  : "\n"
                      + lines(
                          others.stream()
                              .map(
                                  one -> Headline.of(one.finding()) + ": " + one.finding().reason())
                              .toList())
                      + "\n")
              + "Acknowledge to stop these reminders.";
      case CHANGE -> "The verdict is now " + finding.verdict() + ": " + finding.reason() + when;
      case WITHDRAWN ->
          finding.kind() == Kind.SILENT
              ? "The missing reports have arrived after all."
              : "Later readings show that this did not hold: " + finding.reason();
      case MERGED ->
          "This goes on as part of incident " + incident.partOf() + ": " + finding.reason();
      case FLAPPING ->
          "This keeps coming and going, so it is summed up once an hour. "
              + (others.isEmpty() ? "The latest" : "The latest of " + (others.size() + 1))
              + ": "
              + finding.reason()
              + when;
    };
  }

  /** Only what lasts may wake the owner. */
  private static int priority(Event event, IncidentState incident) {
    if (event.isAllClear()) {
      return QUIET_PRIORITY;
    }
    return incident.isOpen() && incident.finding().verdict() == Verdict.EVENT
        ? EVENT_PRIORITY
        : ORDINARY_PRIORITY;
  }

  private static String local(long time) {
    return LOCAL_TIME.format(Micros.toInstant(time));
  }
}
