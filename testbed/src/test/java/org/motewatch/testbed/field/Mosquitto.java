package org.motewatch.testbed.field;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.stream.Stream;
import org.motewatch.profiles.mqtt.Broker;
import org.motewatch.profiles.mqtt.BrokerConfig;
import org.motewatch.profiles.port.Ports;

/** A real broker on the loopback, with no password, and a client of it. */
public final class Mosquitto implements AutoCloseable {
  public final String url;
  private final int port = Ports.free(0);
  private final Program program;
  private final Broker client;

  /** It keeps all that a slow subscriber has not taken yet. */
  public Mosquitto(Path folder) throws Exception {
    url = "mqtt://127.0.0.1:" + port;
    Path config =
        Files.writeString(
            folder.resolve("mosquitto.conf"),
            "user %s\nlistener %d 127.0.0.1\nallow_anonymous true\nmax_queued_messages 0\nset_tcp_nodelay true\n"
                .formatted(System.getProperty("user.name"), port));
    program = new Program("/usr/sbin/mosquitto", "-c", config).said(" running");
    client =
        new Broker(
            new BrokerConfig(BrokerConfig.address(url), "", "", ""), "test", Optional.empty());
  }

  public Broker client() {
    return client;
  }

  /**
   * The broker's own tool publishes a shell command's output. From a file, a topic is the same in
   * any locale.
   */
  Program pub(String command, Path topic, Object... options) throws IOException {
    String script =
        command + " | mosquitto_pub -h 127.0.0.1 -p " + port + " -t \"$(cat \"$0\")\" \"$@\"";
    return new Program(
        Stream.concat(Stream.of("sh", "-c", script, topic), Stream.of(options)).toArray());
  }

  @Override
  public void close() {
    client.close();
    program.close();
  }
}
