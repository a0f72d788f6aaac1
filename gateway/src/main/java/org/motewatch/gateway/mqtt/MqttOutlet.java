package org.motewatch.gateway.mqtt;

import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.ThreadLocalRandom;
import org.jspecify.annotations.Nullable;
import org.motewatch.gateway.alert.Outlet;
import org.motewatch.gateway.alert.Route;
import org.motewatch.gateway.alert.Sender;
import org.motewatch.profiles.mqtt.Broker;
import org.tinylog.Logger;

/** The broker's topic of alerts. It has a connection of its own, so none waits for the states. */
public record MqttOutlet(MqttConfig config, String siteId) implements Outlet {
  private static final int ALERTS_AT_ONCE = 100;

  @Override
  public String name() {
    return MqttConfig.OUTLET;
  }

  @Override
  public String address() {
    return config.broker().url().toString();
  }

  @Override
  public Route route() {
    return Route.EVERYTHING;
  }

  @Override
  public int dailyLimit() {
    return 0;
  }

  @Override
  public Sender sender() {
    return new Publisher();
  }

  private final class Publisher implements Sender {
    /** A broker throws out a client whose id another takes, as a test alert's sender would. */
    private final String clientId =
        "motewatch" + siteId + Integer.toHexString(ThreadLocalRandom.current().nextInt(1 << 16));

    private @Nullable Broker broker;

    @Override
    public void prepare() throws InterruptedException {
      try {
        connected();
      } catch (IOException e) {
        Logger.debug("the first alert will have to connect: {}", e.getMessage());
      }
    }

    @Override
    public void send(List<Alert> alerts) throws IOException, InterruptedException {
      try {
        connected()
            .publish(
                new Topics(config.prefix()).alerts(), alerts.stream().map(Alert::json).toList());
      } catch (IOException e) {
        close();
        throw e;
      }
    }

    @Override
    public int mostAtOnce() {
      return ALERTS_AT_ONCE;
    }

    @Override
    public void close() {
      if (broker != null) {
        broker.close();
        broker = null;
      }
    }

    private Broker connected() throws IOException, InterruptedException {
      if (broker == null || !broker.isConnected()) {
        close();
        broker = new Broker(config.broker(), clientId, Optional.empty());
      }
      return broker;
    }
  }
}
