package org.motewatch.lab.benchmark;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.eclipse.paho.client.mqttv3.MqttClient;
import org.eclipse.paho.client.mqttv3.MqttException;
import org.eclipse.paho.client.mqttv3.persist.MemoryPersistence;
import org.motewatch.profiles.port.Ports;

/** A real broker on this machine, and a subscriber that notes when each message comes. */
final class Mosquitto implements AutoCloseable {
  private final int port = Ports.free(0);
  private final Child broker;
  private final MqttClient subscriber;

  Mosquitto(Rig rig, Path program) throws IOException, InterruptedException {
    this.broker = rig.start("", List.of(program.toString(), "-p", Integer.toString(port)));
    broker.await("running");
    try {
      this.subscriber =
          new MqttClient("tcp://127.0.0.1:" + port, "benchmark", new MemoryPersistence());
      subscriber.connect();
    } catch (MqttException e) {
      broker.close();
      throw new IOException("Mosquitto cannot be reached", e);
    }
  }

  /** Debian keeps it outside a user's path. */
  static Optional<Path> find() {
    return Stream.of((System.getenv("PATH") + ":/usr/sbin").split(":", -1))
        .map(folder -> Path.of(folder, "mosquitto"))
        .filter(Files::isExecutable)
        .findFirst();
  }

  /** The key of a site file that names this broker. */
  String setting() {
    return "mqtt.url = 'mqtt://127.0.0.1:" + port + "'";
  }

  void subscribe(String topic, Consumer<String> listener) throws IOException {
    try {
      subscriber.subscribe(
          topic, 1, (from, message) -> listener.accept(new String(message.getPayload(), UTF_8)));
    } catch (MqttException e) {
      throw new IOException("Mosquitto refuses a subscription", e);
    }
  }

  @Override
  public void close() throws IOException {
    try (broker;
        subscriber) {
      subscriber.disconnect();
    } catch (MqttException e) {
      throw new IOException("Mosquitto has gone", e);
    }
  }
}
