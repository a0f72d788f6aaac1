package org.motewatch.cli;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.motewatch.gateway.daemon.Desk;
import org.motewatch.gateway.daemon.GatewayConfig;
import org.motewatch.profiles.InputException;
import org.motewatch.site.provision.Provision;
import org.motewatch.site.watch.Watch;
import picocli.CommandLine.Parameters;

/** The argument of the commands that work beside a gateway. */
final class GatewayFile {
  private static final List<Path> USUAL =
      List.of(
          Provision.gatewayFile(Path.of("config")),
          Provision.gatewayFile(Path.of("/etc/motewatch")),
          Provision.gatewayFile(Watch.usualFolder()));

  @Parameters(
      paramLabel = "CONFIG",
      arity = "0..1",
      description =
          "The gateway's file (default: config/gateway.properties, or else /etc/motewatch/gateway.properties, or else that of watch).")
  @Nullable Path file;

  GatewayConfig read() {
    return GatewayConfig.read(
        file != null
            ? file
            : USUAL.stream()
                .filter(usual -> !Files.notExists(usual))
                .findFirst()
                .orElseThrow(
                    () ->
                        new InputException(
                            "name the gateway's file; there is no "
                                + USUAL.stream()
                                    .map(Path::toString)
                                    .collect(Collectors.joining(" or ")))));
  }

  Desk open() throws IOException {
    return new Desk(read());
  }
}
