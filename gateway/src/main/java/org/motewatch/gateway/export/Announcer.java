package org.motewatch.gateway.export;

import static org.motewatch.protocol.time.Micros.NEVER;
import static org.motewatch.protocol.time.Micros.SECOND;

import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import org.motewatch.gateway.core.news.Finding;
import org.motewatch.gateway.core.news.Kind;
import org.motewatch.gateway.core.news.News;
import org.motewatch.gateway.views.Cells;
import org.motewatch.gateway.views.Tally;
import org.motewatch.profiles.Lines;
import org.motewatch.protocol.record.Health;
import org.motewatch.protocol.time.Micros;

/** Turns news into lines for a person: each incident when it opens, changes its nature, or ends. */
public final class Announcer implements Consumer<News> {
  private final Consumer<String> out;

  /** What was last said of each open incident. */
  private final Map<Long, String> open = new HashMap<>();

  /** A device describes itself again after each pause. */
  private final Set<String> devices = new HashSet<>();

  public Announcer(Consumer<String> out) {
    this.out = line -> out.accept(Lines.printable(line));
  }

  @Override
  public void accept(News news) {
    if (news instanceof News.Incident incident) {
      announce(incident.id(), incident.finding());
    } else if (news instanceof News.Withdrawal withdrawal) {
      open.remove(withdrawal.incident());
      out.accept(
          "#"
              + withdrawal.incident()
              + (withdrawal.partOf() == 0
                  ? " is withdrawn"
                  : " is part of #" + withdrawal.partOf()));
    } else if (news instanceof News.Device device
        && !device.name().isEmpty()
        && devices.add(device.name())) {
      out.accept(device.name() + " is being watched");
    } else if (news instanceof News.Wellbeing wellbeing) {
      Health health = wellbeing.health();
      out.accept(
          wellbeing.node()
              + " counts "
              + Tally.count(health.restarts(), "restart")
              + ", "
              + Tally.count(health.droppedWindows(), "dropped window")
              + ", "
              + Tally.count(health.sensorErrors(), "sensor error")
              + " and "
              + Tally.count(health.refusedFrames(), "refused frame"));
    }
  }

  private void announce(long id, Finding finding) {
    String nature =
        finding.verdict() + (finding.kind() == Kind.NONE ? "" : " (" + finding.kind() + ")");
    String said = nature + (finding.kind() == Kind.SILENT ? finding.reason() : "");
    if (!said.equals(open.put(id, said))) {
      out.accept(
          "#"
              + id
              + " "
              + nature
              + " at "
              + String.join(", ", finding.nodes())
              + " since "
              + Cells.time(Micros.floor(finding.start(), SECOND))
              + ": "
              + finding.reason());
    }
    if (finding.end() != NEVER) {
      open.remove(id);
      out.accept("#" + id + " ended at " + Cells.time(Micros.floor(finding.end(), SECOND)));
    }
  }
}
