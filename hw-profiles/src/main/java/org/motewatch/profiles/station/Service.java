package org.motewatch.profiles.station;

import java.io.IOException;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Supplier;
import org.motewatch.profiles.port.Daemons;
import org.motewatch.profiles.port.PortName;
import org.tinylog.Logger;

/** A daemon: it runs on the caller's thread until another thread stops it. */
public interface Service {
  /** Returns when it has stopped and let go of everything. */
  void run() throws IOException, InterruptedException;

  void stop();

  /** Runs a daemon as the whole program, until SIGTERM or SIGINT, which then give exit status 0. */
  static void runUntilSignalled(StationFile config, Supplier<Service> maker)
      throws IOException, InterruptedException {
    StateFolder held = StateFolder.hold(config.state());
    try (held) {
      StateFolder.unpackLibrariesIn(config.state());
      Service service = maker.get();
      CountDownLatch stopped = new CountDownLatch(1);
      AtomicBoolean clean = new AtomicBoolean();
      Daemons.Work hook =
          () -> {
            service.stop();
            if (stopped.await(20, TimeUnit.SECONDS) && clean.get()) {
              Runtime.getRuntime().halt(0);
            }
          };
      PortName.onShutdown(
          config.radios().stream().map(StationFile.Attachment::port).toList(),
          Daemons.thread("shutdown", hook));
      try {
        service.run();
        clean.set(true);
        Logger.info("{} has stopped", config.name());
      } finally {
        stopped.countDown();
      }
    }
  }
}
