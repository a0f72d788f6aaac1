package org.motewatch.profiles.station;

import static org.motewatch.protocol.time.Micros.SECOND;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;
import org.motewatch.profiles.InputException;
import org.motewatch.profiles.port.Daemons;
import org.motewatch.profiles.port.Ports;

/** A gateway and agents in one process. When one fails, all stop. */
public final class ServiceGroup implements Service {
  private static final long GATEWAYS_START = 5 * SECOND;

  private final List<Service> services = new ArrayList<>();
  private final List<Thread> threads = new ArrayList<>();
  private final CountDownLatch over = new CountDownLatch(1);
  private final AtomicReference<@Nullable Throwable> failure = new AtomicReference<>();

  /** The gateway comes first. It stops last, so that the agents' last reports arrive. */
  public ServiceGroup add(StationFile station, Service service) {
    services.add(service);
    threads.add(Daemons.thread(station.name(), () -> runOne(station, service)));
    return this;
  }

  @Override
  public void run() throws IOException, InterruptedException {
    threads.forEach(Thread::start);
    try {
      over.await();
    } finally {
      services.stream().skip(1).forEach(Service::stop);
      threads.stream().skip(1).forEach(Daemons::join);
      services.forEach(Service::stop);
      threads.forEach(Daemons::join);
    }
    Throwable failed = failure.get();
    if (failed instanceof InputException refusal) {
      throw refusal;
    } else if (failed != null) {
      throw new IOException(failed);
    }
  }

  @Override
  public void stop() {
    over.countDown();
  }

  private void runOne(StationFile station, Service service) throws InterruptedException {
    try {
      StateFolder.createPrivately(station.state());
      if (!station.isGateway()) {
        // Or the log would begin with a warning that the gateway cannot be reached.
        Ports.awaitListener(station.radios().get(0).port(), GATEWAYS_START);
      }
      service.run();
    } catch (IOException | RuntimeException | Error e) {
      failure.compareAndSet(null, e);
    } finally {
      over.countDown();
    }
  }
}
