package org.motewatch.agent.source;

import java.io.IOException;
import java.security.SecureRandom;
import java.util.HexFormat;
import java.util.Optional;
import org.motewatch.profiles.mqtt.Broker;
import org.motewatch.profiles.mqtt.BrokerConfig;
import org.motewatch.profiles.port.Backoff;
import org.motewatch.profiles.port.Daemons;
import org.motewatch.profiles.port.Trouble;
import org.tinylog.Logger;

/** Stays subscribed to a broker. */
final class MqttSource implements Source {
  private static final long CHECK_MILLIS = 1_000;

  private final Trouble trouble;
  private final Thread thread;

  /** Topics under {@code ownPrefix} are the gateway's own, and are never read. */
  MqttSource(BrokerConfig config, String ownPrefix, TopicReader reader) {
    this.trouble = new Trouble(reader.filter() + " at " + config);
    this.thread =
        Daemons.thread("source " + config, () -> keepListening(config, ownPrefix + "/", reader));
    thread.start();
  }

  @Override
  public String problem() {
    return trouble.problem();
  }

  @Override
  public void close() {
    thread.interrupt();
    Daemons.join(thread);
  }

  private void keepListening(BrokerConfig config, String own, TopicReader reader)
      throws InterruptedException {
    // Two clients with one id would throw each other out.
    String id = "motewatchproxy" + HexFormat.of().toHexDigits(new SecureRandom().nextInt());
    for (Backoff backoff = new Backoff(); ; backoff.sleep()) {
      try (Broker broker = new Broker(config, id, Optional.empty())) {
        broker.subscribe(
            reader.filter(),
            (topic, payload, retained) -> {
              if (own.length() == 1 || !topic.startsWith(own)) {
                reader.read(topic, payload, retained);
              }
            });
        trouble.clear();
        Logger.info("listening to {} at {}", reader.filter(), config);
        while (true) {
          Thread.sleep(CHECK_MILLIS);
          broker.checkConnected();
          backoff.reset();
        }
      } catch (IOException e) {
        trouble.report(String.valueOf(e.getMessage()));
      }
    }
  }
}
