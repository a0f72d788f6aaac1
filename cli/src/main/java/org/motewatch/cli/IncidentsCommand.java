package org.motewatch.cli;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import org.motewatch.gateway.daemon.Desk;
import org.motewatch.gateway.documents.IncidentDocuments;
import org.motewatch.gateway.export.PlainText;
import org.motewatch.gateway.views.IncidentQuery;
import org.motewatch.gateway.views.IncidentState;
import org.motewatch.gateway.views.Json;
import org.motewatch.gateway.views.SiteState;
import org.motewatch.profiles.InputException;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

@Command(
    name = "incidents",
    description = "List incidents, the latest last.",
    sortOptions = false,
    footerHeading = "%nExamples:%n",
    footer = {
      "  motewatch incidents --open",
      "  motewatch incidents --node north --verdict fault --from 7d --json"
    })
// Picocli fills these fields before it calls.
@SuppressWarnings("NullAway.Init")
final class IncidentsCommand implements Callable<Integer> {
  @Spec CommandSpec spec;

  @Mixin GatewayFile gateway;

  @Option(names = "--open", description = "Only those that have not ended.")
  boolean open;

  @Option(names = "--node", paramLabel = "NAME", description = "Only those of this node.")
  String node = "";

  @Option(
      names = "--verdict",
      paramLabel = "VERDICT",
      split = ",",
      description = "Only event, fault or doubtful.")
  List<String> verdicts = new ArrayList<>();

  @Mixin PeriodOptions period;

  @Option(names = "--limit", paramLabel = "N", description = "Only the latest N (default: all).")
  int limit = Integer.MAX_VALUE;

  @Option(names = "--json", description = "Print what the API's /api/incidents gives.")
  boolean json;

  @Override
  public Integer call() throws IOException {
    if (limit < 1) {
      throw new InputException("--limit must be at least 1");
    }
    try (Desk desk = gateway.open()) {
      SiteState site = desk.history().site();
      if (!node.isEmpty() && !desk.history().hasNode(node)) {
        throw new InputException("there is no node '" + node + "'; 'motewatch status' lists them");
      }
      List<IncidentState> found =
          desk.history()
              .incidents(
                  new IncidentQuery(
                      node,
                      verdicts.isEmpty()
                          ? IncidentQuery.ALL.verdicts()
                          : IncidentQuery.verdictsNamed(verdicts),
                      open,
                      period.from(site),
                      period.to(site),
                      0,
                      limit));
      spec.commandLine()
          .getOut()
          .println(json ? Json.text(IncidentDocuments.list(found)) : PlainText.incidents(found));
    }
    return 0;
  }
}
