package org.motewatch.lab.benchmark;

import java.io.IOException;
import java.time.Instant;
import org.motewatch.lab.results.Results;
import org.motewatch.protocol.time.Micros;
import org.motewatch.testbed.load.LoadSite;

/** The gateway of a site, as a process of its own. */
final class RunningGateway {
  private RunningGateway() {}

  /** Returns once it takes its nodes' reports and answers its API. */
  static Child start(Rig rig, LoadSite site, String javaOptions)
      throws IOException, InterruptedException {
    return rig.start(javaOptions, rig.motewatch("gateway", site.gatewayFile()))
        .await("the dashboard is at");
  }

  static String resident(Child daemon) {
    return Results.fixed(daemon.peakMebibytes(), 0) + " MiB";
  }

  static long now() {
    return Micros.of(Instant.now());
  }
}
