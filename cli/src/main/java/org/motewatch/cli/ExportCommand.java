package org.motewatch.cli;

import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import org.motewatch.gateway.daemon.Desk;
import org.motewatch.gateway.export.ReadingsExport;
import org.motewatch.gateway.views.Moments;
import org.motewatch.gateway.views.SiteState;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

@Command(
    name = "export",
    description = "Write the values and their verdicts as CSV.",
    sortOptions = false,
    footerHeading = "%nExamples:%n",
    footer = {
      "  motewatch export --out all.csv",
      "  motewatch export --clean --channel temperature --from 7d --every 1h"
    })
// Picocli fills these fields before it calls.
@SuppressWarnings("NullAway.Init")
final class ExportCommand implements Callable<Integer> {
  @Spec CommandSpec spec;

  @Mixin GatewayFile gateway;

  @Option(
      names = "--out",
      paramLabel = "FILE",
      description = "Where it goes (default: standard output).")
  @Nullable Path out;

  @Option(names = "--clean", description = "Leave out the values that are faults.")
  boolean clean;

  @Option(names = "--node", paramLabel = "NAME", description = "Only this node. May be repeated.")
  List<String> nodes = new ArrayList<>();

  @Option(
      names = "--channel",
      paramLabel = "NAME",
      description = "Only this channel. May be repeated.")
  List<String> channels = new ArrayList<>();

  @Mixin PeriodOptions period;

  @Option(
      names = "--every",
      paramLabel = "STEP",
      description =
          "Between the rows that come from a range, such as 30s or 1h (default: a window). Exact readings are all there.")
  @Nullable String every;

  @Override
  public Integer call() throws IOException {
    try (Desk desk = gateway.open()) {
      SiteState site = desk.history().site();
      ReadingsExport export =
          new ReadingsExport(
              nodes,
              channels,
              period.from(site),
              period.to(site),
              every == null ? site.outline().plan().windows().length() : Moments.length(every),
              clean);
      if (out == null) {
        export.write(desk.history(), spec.commandLine().getOut());
        return spec.commandLine().getOut().checkError() ? 1 : 0;
      }
      desk.writeWhole(
          out,
          draft -> {
            try (Writer file = Files.newBufferedWriter(draft)) {
              export.write(desk.history(), file);
            }
          });
    }
    return 0;
  }
}
