package org.motewatch.gateway.core.incident;

import static org.motewatch.protocol.time.Micros.NEVER;

import java.util.List;
import org.motewatch.gateway.core.news.Finding;
import org.motewatch.gateway.core.news.Kind;
import org.motewatch.gateway.core.news.Verdict;
import org.motewatch.gateway.core.plan.SitePlan;
import org.motewatch.gateway.core.state.Series;
import org.motewatch.gateway.core.state.WatchedNode;
import org.motewatch.protocol.time.Windows;

/** A node whose heartbeat is overdue, or whose sensors have stopped giving readings. */
public final class SilenceCases {
  private static final double CONFIDENCE = 0.99;

  private final Windows windows;
  private final Casebook cases;

  public SilenceCases(SitePlan plan, Casebook cases) {
    this.windows = plan.windows();
    this.cases = cases;
  }

  public void decide(WatchedNode node, long window) {
    long overdueSince = windows.end(window) - node.patience(windows);
    boolean unheard = node.lastReport < overdueSince;
    List<Series> quiet = node.channelsQuietSince(overdueSince);
    if (!unheard && quiet.isEmpty()) {
      if (!node.silenceCase.isEmpty()) {
        cases.release(node.silenceCase, windows.start(window));
        node.silenceCase = "";
      }
    } else if (node.silenceCase.isEmpty()) {
      long since = unheard ? node.lastReport : quiet.get(0).track.coveredTo;
      List<String> names = (unheard ? node.channels : quiet).stream().map(Series::name).toList();
      node.silenceCase = "silent/" + since + "/" + node.member.id();
      cases.hold(
          node.silenceCase,
          new Finding(
              Verdict.FAULT,
              Kind.SILENT,
              List.of(node.name()),
              names,
              since,
              NEVER,
              CONFIDENCE,
              Wording.ofSilence(unheard ? List.of() : names)));
    }
  }
}
