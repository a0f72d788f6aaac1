package org.motewatch.testbed.demo;

import static org.motewatch.protocol.time.Micros.DAY;
import static org.motewatch.protocol.time.Micros.HOUR;
import static org.motewatch.protocol.time.Micros.MINUTE;
import static org.motewatch.protocol.time.Micros.SECOND;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.motewatch.agent.daemon.AgentConfig;
import org.motewatch.agent.daemon.AgentDaemon;
import org.motewatch.gateway.core.news.News;
import org.motewatch.gateway.daemon.GatewayConfig;
import org.motewatch.gateway.daemon.GatewayDaemon;
import org.motewatch.gateway.export.Announcer;
import org.motewatch.gateway.views.Cells;
import org.motewatch.gateway.web.WebConfig;
import org.motewatch.profiles.port.Daemons;
import org.motewatch.profiles.port.Ports;
import org.motewatch.profiles.station.ServiceGroup;
import org.motewatch.profiles.station.StateFolder;
import org.motewatch.profiles.station.StationFile;
import org.motewatch.site.file.Site;
import org.motewatch.site.file.SiteReader;
import org.motewatch.site.provision.Provision;
import org.motewatch.testbed.generate.Greenhouse;
import org.motewatch.testbed.generate.Mishap;
import org.motewatch.testbed.generate.Mishap.Cause;
import org.motewatch.testbed.replay.Scratch;

/** Provisions a small greenhouse in a temporary folder, and runs its daemons in this process. */
public final class Demo {
  private static final int NODES = 9;
  private static final int SPEED = 1800;

  /** Not a real gateway's, which may start while the demo runs. */
  private static final int DASHBOARD_PORT = WebConfig.DEFAULT_PORT + 1;

  /** Time for the daemons to start and meet before the first reading. */
  private static final long LEAD = HOUR;

  private static final long STORY = 19 * HOUR;
  private static final Greenhouse SITE = new Greenhouse(NODES, 14 * DAY, MINUTE, 1);

  private static final List<Mishap> OPENING =
      List.of(
          at(2, Cause.SPIKE, 7, 0, MINUTE, 9),
          at(4, Cause.HEAT, 1, 0, 50 * MINUTE, 9),
          at(6, Cause.STUCK, 9, 1, 2 * HOUR, 0),
          at(9, Cause.OFFSET, 5, 0, 2 * HOUR, 6),
          at(12, Cause.NOISE, 3, 1, HOUR, 8),
          at(15, Cause.LOCAL_HEAT, 8, 0, 45 * MINUTE, 10));

  private final ServiceGroup daemons = new ServiceGroup();

  private Demo() {}

  /**
   * Says each incident as it is decided.
   *
   * @param exitAfterStory otherwise it goes on, with more mishaps, for two weeks of the site's time
   */
  public static void run(boolean exitAfterStory, Consumer<String> out)
      throws IOException, InterruptedException {
    Path folder = Files.createTempDirectory("motewatch-demo");
    Demo demo = new Demo();
    CountDownLatch cleanedUp = new CountDownLatch(1);
    Runtime.getRuntime()
        .addShutdownHook(
            Daemons.thread(
                "shutdown",
                () -> {
                  demo.daemons.stop();
                  cleanedUp.await();
                }));
    try {
      long duration = exitAfterStory ? STORY : SITE.duration();
      demo.prepare(folder, duration, out);
      Daemons.thread(
              "story",
              () -> {
                TimeUnit.MICROSECONDS.sleep((LEAD + duration) / SPEED);
                demo.daemons.stop();
              })
          .start();
      demo.daemons.run();
    } finally {
      delete(folder, cleanedUp);
    }
    out.accept("The story is over. To try your own readings: motewatch replay --help");
  }

  private void prepare(Path folder, long duration, Consumer<String> out) throws IOException {
    List<Mishap> mishaps = new ArrayList<>(OPENING);
    mishaps.addAll(SITE.story());
    new Greenhouse(NODES, duration + HOUR, SITE.period(), SITE.seed()).write(mishaps, folder);
    Site site = SiteReader.read(Files.writeString(folder.resolve("site.toml"), siteFile()));
    Path config = folder.resolve("config");
    Provision.run(site, config, List.of());
    out.accept(
        "A gateway and "
            + NODES
            + " agents watch a generated greenhouse, an hour every "
            + HOUR / SECOND / SPEED
            + " seconds. Ctrl-C ends it.");
    out.accept(
        "To come: "
            + OPENING.stream()
                .map(mishap -> mishap.cause() + " at " + mishap.node())
                .collect(Collectors.joining(", "))
            + ".");
    GatewayConfig gateway = GatewayConfig.read(Provision.gatewayFile(config));
    out.accept("The dashboard is at " + gateway.outlets().web().url());
    StateFolder.unpackLibrariesInCache();
    Announcer announcer = new Announcer(out);
    daemons.add(
        gateway.station(),
        new GatewayDaemon(
            gateway,
            Optional.empty(),
            news -> {
              // At this speed nodes count a late frame now and then, which is no part of the story.
              if (!(news instanceof News.Wellbeing)) {
                announcer.accept(news);
              }
            }));
    for (Site.Node node : site.nodes()) {
      AgentConfig agent = AgentConfig.of(StationFile.read(Provision.nodeFile(config, node.name())));
      daemons.add(agent.station(), new AgentDaemon(agent, Optional.empty()));
    }
  }

  private static void delete(Path folder, CountDownLatch done) throws IOException {
    try {
      Scratch.delete(folder);
    } finally {
      done.countDown();
    }
  }

  private static String siteFile() throws IOException {
    StringBuilder text = new StringBuilder("name = 'Demo greenhouse'\nperiod = '1min'\n");
    text.append("http.port = ").append(Ports.free(DASHBOARD_PORT)).append('\n');
    text.append("clock = { start = ")
        .append(Cells.time(Greenhouse.START - LEAD))
        .append(", speed = ")
        .append(SPEED)
        .append(" }\n");
    text.append("radios.loopback = { profile = 'tcp', host = '127.0.0.1', port = ")
        .append(Ports.free(0))
        .append(" }\n");
    text.append("gateway = { x = -4, y = 2 }\n");
    for (int node = 1; node <= NODES; node++) {
      text.append("[nodes.")
          .append(node)
          .append("]\nx = ")
          .append(SITE.place(node).x())
          .append("\ny = ")
          .append(SITE.place(node).y());
      text.append(
          "\nzone = 'greenhouse'\nsensors = [{ type = 'csv', path = '../../readings.csv', channels = ['temperature', 'humidity'] }]\n");
    }
    return text.toString();
  }

  private static Mishap at(
      int hour, Cause cause, int node, int channel, long duration, double size) {
    return new Mishap(
        cause, node, channel, Greenhouse.START + hour * HOUR + 10 * MINUTE, duration, size);
  }
}
