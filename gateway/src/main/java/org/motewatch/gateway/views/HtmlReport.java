package org.motewatch.gateway.views;

import static org.motewatch.protocol.time.Micros.NEVER;
import static org.motewatch.protocol.time.Micros.SECOND;

import java.io.IOException;
import java.io.Writer;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.motewatch.gateway.core.news.Finding;
import org.motewatch.gateway.core.news.News;
import org.motewatch.gateway.core.news.Verdict;
import org.motewatch.protocol.time.Micros;

/** One page that works offline: the facts of a run, then its incidents, events first. */
public final class HtmlReport {
  private static final int MOST_ROWS = 2_000;

  private static final String HEAD =
      """
      <!doctype html>
      <html lang="en">
      <meta charset="utf-8">
      <meta name="viewport" content="width=device-width, initial-scale=1">
      <meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
      <title>Motewatch report</title>
      <style>
      :root { color-scheme: light dark; font: 15px/1.45 system-ui, sans-serif }
      body { max-width: 80rem; margin: 2rem auto; padding: 0 1rem }
      dl { display: grid; grid-template-columns: max-content 1fr; gap: .2rem 1rem }
      dt { font-weight: 600 } dd { margin: 0 }
      section { overflow-x: auto }
      table { border-collapse: collapse; width: 100% }
      th, td { text-align: left; vertical-align: top; padding: .3rem .6rem; border-bottom: 1px solid #8884 }
      td:nth-child(5), td:nth-child(6) { white-space: nowrap; font-variant-numeric: tabular-nums }
      </style>
      <h1>Motewatch report</h1>
      """;

  private HtmlReport() {}

  /** Each fact is a label with its text. */
  public static void write(Writer out, List<Map.Entry<String, String>> facts, History history)
      throws IOException {
    out.write(HEAD + "<dl>\n");
    for (Map.Entry<String, String> fact : facts) {
      out.write("<dt>" + escape(fact.getKey()) + "<dd>" + escape(fact.getValue()) + "\n");
    }
    out.write("</dl>\n");
    List<News.Incident> all = history.incidents();
    section(out, "Events: the sensors are sound, and something happened", Verdict.EVENT, all);
    section(out, "Faults: do not trust these sensors", Verdict.FAULT, all);
    section(out, "Doubtful: unusual, and the evidence cannot say why", Verdict.DOUBTFUL, all);
    section(out, "Outliers", Verdict.OUTLIER, all);
    out.write("</html>\n");
  }

  private static void section(Writer out, String title, Verdict verdict, List<News.Incident> all)
      throws IOException {
    List<News.Incident> incidents =
        all.stream().filter(incident -> incident.finding().verdict() == verdict).toList();
    if (incidents.isEmpty()) {
      return;
    }
    out.write("<section><h2>" + title + "</h2>\n<table>\n");
    row(
        out,
        "<th>",
        "Id",
        "Kind",
        "Nodes",
        "Channels",
        "Start (UTC)",
        "End (UTC)",
        "Confidence",
        "Evidence");
    for (News.Incident incident : incidents.subList(0, Math.min(MOST_ROWS, incidents.size()))) {
      Finding finding = incident.finding();
      row(
          out,
          "<td>",
          Long.toString(incident.id()),
          finding.kind().toString(),
          String.join(", ", finding.nodes()),
          String.join(", ", finding.channels()),
          readable(finding.start()),
          readable(finding.end()),
          String.format(Locale.ROOT, "%.2f", finding.confidence()),
          finding.reason());
    }
    out.write("</table>\n");
    if (incidents.size() > MOST_ROWS) {
      out.write("<p>" + (incidents.size() - MOST_ROWS) + " more are in incidents.csv.\n");
    }
    out.write("</section>\n");
  }

  private static void row(Writer out, String tag, String... cells) throws IOException {
    out.write("<tr>");
    for (String cell : cells) {
      out.write(tag + escape(cell));
    }
    out.write("\n");
  }

  private static String readable(long time) {
    return time == NEVER
        ? ""
        : Cells.time(Micros.floor(time, SECOND)).replace('T', ' ').replace("Z", "");
  }

  /** Enough for text between tags, which is the only place where users' text goes. */
  private static String escape(String text) {
    return text.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;");
  }
}
