package org.motewatch.testbed.replay;

import static org.motewatch.protocol.time.Micros.HOUR;
import static org.motewatch.protocol.time.Micros.SECOND;

import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.motewatch.site.layout.Layout;
import org.motewatch.testbed.generate.Greenhouse;
import org.motewatch.testbed.sim.Simulation;

/**
 * Java is slow on the first pass through any code, and a core idles while the input is opened. So
 * that core first runs a tiny site, whose results nobody sees.
 */
public final class WarmUp {
  private static final int NODES = 8;
  private static final long DURATION = HOUR;
  private static final long PERIOD = 30 * SECOND;

  private WarmUp() {}

  public static void start() {

    Thread thread = new Thread(WarmUp::run, "warm-up");
    thread.setDaemon(true);
    thread.start();
  }

  private static void run() {
    Tuning tuning = Tuning.defaults();
    Survey survey =
        new Survey(
            IntStream.rangeClosed(1, NODES).mapToObj(String::valueOf).toList(),
            Collections.nCopies(NODES, PERIOD),
            Stream.of("temperature", "humidity")
                .map(name -> tuning.profiles().channels().find(name, 0))
                .toList(),
            PERIOD,
            Greenhouse.START,
            Greenhouse.START + DURATION,
            Set.of());
    Simulation simulation = new SiteBuilder(survey, Layout.NONE, tuning).simulation(news -> {});
    new Greenhouse(NODES, DURATION, PERIOD, 1)
        .generate(List.of(), (time, node, values) -> simulation.sample(node, time, values));
  }
}
