package org.motewatch.cli;

import java.io.IOException;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Callable;
import org.motewatch.gateway.daemon.Desk;
import org.motewatch.gateway.daemon.TestAlert;
import org.motewatch.gateway.views.Headline;
import org.motewatch.profiles.InputException;
import org.motewatch.profiles.Lines;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
    name = "alert",
    description = "Send a test alert, or acknowledge an alarm.",
    synopsisSubcommandLabel = "COMMAND",
    subcommands = {AlertCommand.TestCommand.class, AlertCommand.AcknowledgeCommand.class},
    footerHeading = "%nExamples:%n",
    footer = {"  motewatch alert test", "  motewatch alert acknowledge 12"})
// Picocli fills these fields before it calls.
@SuppressWarnings("NullAway.Init")
final class AlertCommand {
  @Command(name = "test", description = "Send one alert to each webhook, mailbox and broker.")
  static final class TestCommand implements Callable<Integer> {
    @Spec CommandSpec spec;

    @Mixin GatewayFile gateway;

    @Override
    public Integer call() throws InterruptedException {
      Map<String, Optional<String>> failures = TestAlert.send(gateway.read());
      if (failures.isEmpty()) {
        throw new InputException(
            "the site has no [webhooks.NAME], [emails.NAME] or [mqtt]; add one, and provision again");
      }
      failures.forEach(
          (outlet, why) ->
              Terminal.print(
                  spec.commandLine().getOut(),
                  why.isEmpty() ? "Sent" : "Failed",
                  outlet + why.map(text -> ": " + text).orElse("")));
      return failures.values().stream().allMatch(Optional::isEmpty) ? 0 : 1;
    }
  }

  @Command(name = "acknowledge", description = "Stop the reminders of an incident.")
  static final class AcknowledgeCommand implements Callable<Integer> {
    @Spec CommandSpec spec;

    @Parameters(paramLabel = "ID", index = "0", description = "The incident's number.")
    long id;

    @Mixin GatewayFile gateway;

    @Override
    public Integer call() throws IOException {
      try (Desk desk = gateway.open()) {
        spec.commandLine()
            .getOut()
            .println(
                Lines.printable(
                    "#" + id + " is acknowledged: " + Headline.of(desk.acknowledge(id).finding())));
      }
      return 0;
    }
  }
}
