package org.motewatch.site.watch;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.motewatch.agent.daemon.AgentConfig;
import org.motewatch.agent.daemon.AgentDaemon;
import org.motewatch.gateway.daemon.GatewayConfig;
import org.motewatch.gateway.daemon.GatewayDaemon;
import org.motewatch.gateway.export.Announcer;
import org.motewatch.profiles.InputException;
import org.motewatch.profiles.port.Ports;
import org.motewatch.profiles.station.Service;
import org.motewatch.profiles.station.ServiceGroup;
import org.motewatch.profiles.station.StateFolder;
import org.motewatch.profiles.station.StationFile;
import org.motewatch.site.file.Site;
import org.motewatch.site.file.SiteReader;
import org.motewatch.site.provision.Provision;
import org.tinylog.Logger;

/** Provisions the site in a folder that it keeps, and runs it until the process is told to stop. */
public final class Watch {
  private Watch() {}

  /** In the user's own state, as the XDG Base Directory Specification places it. */
  public static Path usualFolder() {
    String stated = Objects.requireNonNullElse(System.getenv("XDG_STATE_HOME"), "");
    return (stated.startsWith("/")
            ? Path.of(stated)
            : Path.of(System.getProperty("user.home"), ".local/state"))
        .resolve("motewatch");
  }

  public static void run(WatchedSite wanted, Path folder) throws IOException, InterruptedException {
    Path siteFile = folder.resolve("site.toml");
    String text = wanted.toml(Ports.free(0));
    Site site = SiteReader.readGenerated(siteFile, text);
    if (Files.notExists(folder.resolve("lock"))
        && (Files.exists(siteFile) || Files.exists(Provision.gatewayFile(folder)))) {
      throw new InputException(
          folder + " holds another site's files; give --state a folder of its own");
    }
    StateFolder held = StateFolder.hold(folder);
    try (held) {
      StateFolder.replace(siteFile, text.getBytes(UTF_8));
      Provision.run(site, folder, List.of());
      GatewayConfig gateway = GatewayConfig.read(Provision.gatewayFile(folder));
      AgentConfig proxy =
          AgentConfig.of(StationFile.read(Provision.nodeFile(folder, WatchedSite.PROXY)));
      Logger.info("the state is kept in {}", folder);
      if (!gateway.outlets().web().isPrivate()) {
        Logger.info("the dashboard's token is in {}", Provision.tokenFile(folder));
      }
      Service.runUntilSignalled(
          gateway.station(),
          () ->
              new ServiceGroup()
                  .add(
                      gateway.station(),
                      new GatewayDaemon(
                          gateway,
                          Optional.empty(),
                          new Announcer(line -> Logger.info("{}", line))))
                  .add(proxy.station(), new AgentDaemon(proxy, Optional.empty())));
    }
  }
}
