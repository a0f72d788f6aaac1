package org.motewatch.testbed.replay;

import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.motewatch.gateway.core.news.News;
import org.motewatch.gateway.core.plan.Member;
import org.motewatch.gateway.export.CsvExport;
import org.motewatch.gateway.page.HtmlReport;
import org.motewatch.gateway.views.ReplayHistory;
import org.motewatch.gateway.views.SiteState;
import org.motewatch.site.layout.Layout;
import org.motewatch.site.layout.Place;
import org.motewatch.site.table.Readings;
import org.motewatch.site.table.Tables;
import org.motewatch.testbed.sim.Air;
import org.motewatch.testbed.sim.RadioMeter;
import org.motewatch.testbed.sim.SecondThread;
import org.motewatch.testbed.sim.Simulation;

/** One run of the replay command. */
public record Replay(Tables tables, Optional<Path> layout, Tuning tuning, Path out) {
  public static final List<String> FILES =
      List.of("report.html", "incidents.csv", "flags.csv", "ranges.csv", "summary.json");

  /** Writes all of {@link #FILES}, or none. */
  public Summary run(Progress progress) throws IOException {
    tuning.profiles().radio(tuning.radio());
    try (OutputFolder folder = new OutputFolder(out)) {
      Layout places =
          layout.isPresent()
              ? Layout.read(layout.get(), folder.scratch(), tables.hints().conventions())
              : Layout.NONE;
      try (Readings readings =
          tables.read(folder.scratch(), rows -> progress.at("Reading", rows, -1))) {
        SiteBuilder site = new SiteBuilder(readings, places, tuning);
        progress.understood(Understanding.of(readings, site));
        Place gateway = places.gateway();
        ReplayHistory history =
            new ReplayHistory(
                new SiteState.Outline("Replay", site.deployment().plan(), gateway.x(), gateway.y()),
                readings.first(),
                readings.last(),
                site.channels());
        RadioMeter meter = simulate(readings, site, history, folder.stage("ranges.csv"), progress);
        Summary summary = new Summary(readings, site, meter, history.incidents());

        try (SecondThread second = new SecondThread()) {
          Flags flags = new Flags(readings, history);
          Path flagsFile = folder.stage("flags.csv");
          second.execute(() -> flags.write(flagsFile));
          second.flush();
          writeFindings(summary, history, folder);
          second.await();
        }
        folder.commit();
        return summary;
      }
    }
  }

  private RadioMeter simulate(
      Readings readings,
      SiteBuilder site,
      ReplayHistory history,
      Path rangesFile,
      Progress progress)
      throws IOException {
    try (CsvExport ranges = CsvExport.ranges(rangesFile);
        SecondThread second = new SecondThread()) {
      List<Member> members = site.deployment().plan().members();
      Air air = site.air();
      byte[][] lastFrame = new byte[1][];
      Simulation simulation =
          new Simulation(
              site.deployment(),
              (sender, receiver, frame, arrival) -> {
                // A broadcast comes here once for each receiver.
                if (sender > 0 && frame != lastFrame[0]) {
                  second.execute(
                      () ->
                          history.sent(
                              members.get(sender - 1).name(),
                              frame.length,
                              site.deployment().radio()));
                }
                lastFrame[0] = frame;
                return air.carries(sender, receiver, frame, arrival);
              },
              news -> {
                if (news instanceof News.Enclosure range) {
                  ranges.write(range);
                }
                history.accept(news);
              },
              second);
      long[] done = {0};
      readings.forEach(
          row -> {
            simulation.sample(site.numberOf(row), row.time(), row.values());
            progress.at("Replaying", ++done[0], readings.rows());
          });
      simulation.finish();
      second.await();
      for (Member member : members) {
        history.compared(
            member.name(),
            simulation.neighbours(member.id()).stream()
                .map(other -> members.get(other - 1).name())
                .toList());
      }
      return simulation.meter();
    }
  }

  private static void writeFindings(Summary summary, ReplayHistory history, OutputFolder folder)
      throws IOException {
    try (CsvExport incidents = CsvExport.incidents(folder.stage("incidents.csv"))) {
      summary.incidents().forEach(incidents::write);
    }
    summary.writeJson(folder.stage("summary.json"));
    history.addFacts(summary.facts());
    if (history.isThinned()) {
      history.addFacts(
          List.of(
              Map.entry(
                  "Plots", "summarised, to keep this file small; ranges.csv has every range")));
    }
    try (Writer page = Files.newBufferedWriter(folder.stage("report.html"))) {
      HtmlReport.write(history, page);
    }
  }
}
