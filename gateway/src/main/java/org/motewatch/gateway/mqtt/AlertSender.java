package org.motewatch.gateway.mqtt;

import java.io.IOException;
import java.util.List;
import org.motewatch.gateway.alert.Doorbell;
import org.motewatch.gateway.store.Database;
import org.motewatch.gateway.store.DatabaseException;
import org.motewatch.gateway.store.Deliveries;
import org.motewatch.profiles.mqtt.Broker;
import org.motewatch.profiles.port.Daemons;

/**
 * Hands the broker each alert in order, on a thread of its own, so that none waits for the states.
 */
final class AlertSender implements AutoCloseable {
  private static final int ALERTS_AT_ONCE = 100;

  private final Thread thread;
  private volatile String problem = "its alerts have stopped";

  AlertSender(Broker broker, String topic, Database db, Doorbell bell) {
    this.thread =
        Daemons.thread(
            "mqtt alerts",
            () -> {
              try (Database own = db.anotherConnection()) {
                send(broker, topic, new Deliveries(own), bell);
              } catch (IOException | DatabaseException e) {
                problem = String.valueOf(e.getMessage());
              }
            });
    thread.start();
  }

  void checkRunning() throws IOException {
    if (!thread.isAlive()) {
      throw new IOException(problem);
    }
  }

  @Override
  public void close() {
    thread.interrupt();
    Daemons.join(thread);
  }

  private static void send(Broker broker, String topic, Deliveries deliveries, Doorbell bell)
      throws IOException, InterruptedException {
    while (true) {
      List<Deliveries.Delivery> waiting = deliveries.next(MqttConfig.OUTLET, 0, ALERTS_AT_ONCE);
      if (waiting.isEmpty()) {
        bell.await();
      } else {
        broker.publish(topic, waiting.stream().map(Deliveries.Delivery::body).toList());
        deliveries.done(waiting);
      }
    }
  }
}
