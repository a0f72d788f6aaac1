package org.motewatch.lab.benchmark;

import java.io.IOException;
import java.time.Instant;
import org.motewatch.lab.results.Results;
import org.motewatch.protocol.time.Micros;
import org.motewatch.testbed.load.LoadSite;

/** What the daemons' benchmarks share. */
final class Live {
  private Live() {}

  /** Returns once it takes its nodes' reports and answers its API. */
  static Child gateway(Rig rig, LoadSite site, String javaOptions)
      throws IOException, InterruptedException {
    return rig.start(javaOptions, rig.motewatch("gateway", site.gatewayFile()))
        .await("the dashboard is at");
  }

  static String resident(Child daemon) {
    return Results.fixed(daemon.peakMebibytes(), 0) + " MiB";
  }

  static String seconds(double seconds) {
    return Results.fixed(seconds, 1) + " s";
  }

  static long now() {
    return Micros.of(Instant.now());
  }
}
