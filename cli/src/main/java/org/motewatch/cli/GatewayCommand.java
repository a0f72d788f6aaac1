package org.motewatch.cli;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Optional;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import org.motewatch.gateway.daemon.GatewayConfig;
import org.motewatch.gateway.daemon.GatewayDaemon;
import org.motewatch.gateway.export.Announcer;
import org.motewatch.profiles.station.Service;
import org.tinylog.Logger;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    name = "gateway",
    description = "Run the gateway with its dashboard and alerts, until stopped.",
    footerHeading = "%nExamples:%n",
    footer = "  motewatch gateway config/gateway.properties")
// Picocli fills these fields before it calls.
@SuppressWarnings("NullAway.Init")
final class GatewayCommand implements Callable<Integer> {
  @Mixin GatewayFile gateway;

  @Option(
      names = "--trace",
      paramLabel = "FILE",
      description = "Record the first radio's bytes in FILE, the second's in FILE.1, and so on.")
  @Nullable Path trace;

  @Override
  public Integer call() throws IOException, InterruptedException {
    GatewayConfig config = gateway.read();
    Service.runUntilSignalled(
        config.station(),
        () ->
            new GatewayDaemon(
                config,
                Optional.ofNullable(trace),
                new Announcer(line -> Logger.info("{}", line))));
    return 0;
  }
}
