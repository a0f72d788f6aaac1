package org.motewatch.cli;

import java.io.IOException;
import java.util.concurrent.Callable;
import org.motewatch.gateway.daemon.Desk;
import org.motewatch.gateway.daemon.GatewayConfig;
import org.motewatch.gateway.documents.SiteDocuments;
import org.motewatch.gateway.export.PlainText;
import org.motewatch.gateway.views.Json;
import org.motewatch.gateway.views.Overview;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

@Command(
    name = "status",
    description = "Say whether the gateway runs, what is open, and how each node is.",
    footerHeading = "%nExamples:%n",
    footer = {"  motewatch status", "  motewatch status config/gateway.properties --json"})
// Picocli fills these fields before it calls.
@SuppressWarnings("NullAway.Init")
final class StatusCommand implements Callable<Integer> {
  @Spec CommandSpec spec;

  @Mixin GatewayFile gateway;

  @Option(names = "--json", description = "Print what the API's /api/site gives.")
  boolean json;

  @Override
  public Integer call() throws IOException {
    GatewayConfig config = gateway.read();
    try (Desk desk = new Desk(config)) {
      Overview overview = desk.overview();
      spec.commandLine()
          .getOut()
          .println(
              json
                  ? Json.text(new SiteDocuments(overview).site())
                  : PlainText.status(overview, config.outlets().web().url()));
    }
    return 0;
  }
}
