package org.motewatch.profiles.mqtt;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.motewatch.protocol.time.Micros.SECOND;

import java.io.IOException;
import java.util.ArrayDeque;
import java.util.Collection;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import javax.net.ssl.SSLException;
import org.eclipse.paho.client.mqttv3.IMqttDeliveryToken;
import org.eclipse.paho.client.mqttv3.IMqttToken;
import org.eclipse.paho.client.mqttv3.MqttAsyncClient;
import org.eclipse.paho.client.mqttv3.MqttCallback;
import org.eclipse.paho.client.mqttv3.MqttConnectOptions;
import org.eclipse.paho.client.mqttv3.MqttException;
import org.eclipse.paho.client.mqttv3.MqttMessage;
import org.motewatch.profiles.port.Authorities;
import org.motewatch.profiles.port.Daemons;
import org.tinylog.Logger;

/**
 * One connection to the broker. All is sent at least once, and a call waits for the broker's word.
 */
public final class Broker implements AutoCloseable {
  public static final String ONLINE = "online";
  public static final String OFFLINE = "offline";

  /** Of a payload that is received. A larger one arrives cut, though still larger than this. */
  public static final int LARGEST_PAYLOAD = 32 << 10;

  private static final int AT_MOST_ONCE = 0;
  private static final int AT_LEAST_ONCE = 1;
  private static final int PATIENCE_SECONDS = 15;
  private static final int GOODBYE_MILLIS = 100;
  private static final int IN_FLIGHT = 20;

  /** Told of each message on the library's thread. While it blocks, no more are read. */
  public interface Listener {
    void arrived(String topic, byte[] payload, boolean retained) throws InterruptedException;
  }

  private final MqttAsyncClient client;
  private final Optional<String> availability;

  /** The availability topic says "offline" once this connection has ended, in whatever way. */
  public Broker(BrokerConfig config, String clientId, Optional<String> availability)
      throws IOException, InterruptedException {
    this.availability = availability;
    MqttConnectOptions options = new MqttConnectOptions();
    options.setMqttVersion(MqttConnectOptions.MQTT_VERSION_3_1_1);
    options.setConnectionTimeout(PATIENCE_SECONDS);
    options.setKeepAliveInterval(2 * PATIENCE_SECONDS);
    // The library frees a message's place on another thread, which may be far behind.
    options.setMaxInflight(Short.MAX_VALUE);
    availability.ifPresent(
        topic -> options.setWill(topic, OFFLINE.getBytes(UTF_8), AT_LEAST_ONCE, true));
    if (!config.username().isEmpty()) {
      options.setUserName(config.username());
      options.setPassword(config.password().toCharArray());
    }
    if (!config.authorities().isEmpty()) {
      options.setSocketFactory(Authorities.socketsTrusting(config.authorities()));
    }
    try {
      this.client = new BoundedClient(config, clientId);
    } catch (MqttException e) {
      throw failure(e);
    }
    try {
      await(client.connect(options));
    } catch (MqttException e) {
      close();
      throw failure(e);
    } catch (InterruptedException e) {
      close();
      throw e;
    }
  }

  public void publish(String topic, String payload) throws IOException, InterruptedException {
    publish(topic, List.of(payload));
  }

  /** In order. */
  public void publish(String topic, List<String> payloads)
      throws IOException, InterruptedException {
    publish(payloads.stream().map(payload -> Map.entry(topic, payload)).toList(), false);
  }

  /** In order. An empty payload clears its topic. */
  public void retain(Map<String, String> messages) throws IOException, InterruptedException {
    publish(messages.entrySet(), true);
  }

  /**
   * The listener takes the place of any earlier one. Messages come at most once, since the session
   * ends with the connection anyway.
   */
  public void subscribe(String filter, Listener listener) throws IOException, InterruptedException {
    try {
      client.setCallback(new Callback(listener));
      IMqttToken token = client.subscribe(filter, AT_MOST_ONCE);
      await(token);
      if (token.getGrantedQos()[0] == MqttException.REASON_CODE_SUBSCRIBE_FAILED) {
        throw new IOException("the broker does not let this user read " + filter);
      }
    } catch (MqttException e) {
      throw failure(e);
    }
  }

  public boolean isConnected() {
    return client.isConnected();
  }

  public void checkConnected() throws IOException {
    if (!isConnected()) {
      throw new IOException("the broker has gone");
    }
  }

  @Override
  public void close() {
    try {
      if (client.isConnected() && availability.isPresent()) {
        client
            .publish(availability.get(), OFFLINE.getBytes(UTF_8), AT_LEAST_ONCE, true)
            .waitForCompletion(1_000);
      }
    } catch (MqttException e) {
      Logger.debug("the broker heard no goodbye, and will send the last will");
    }
    try {
      // The library's gentle way starts a thread, which crashes if the client is closed first.
      client.disconnectForcibly(0, GOODBYE_MILLIS, client.isConnected());
      client.close(true);
    } catch (MqttException e) {
      Logger.debug("the connection to the broker was closing already");
    }
  }

  /** In order, each under its topic. */
  public void publish(Collection<Map.Entry<String, String>> messages, boolean retained)
      throws IOException, InterruptedException {
    Deque<IMqttToken> inFlight = new ArrayDeque<>();
    try {
      for (Map.Entry<String, String> message : messages) {
        if (inFlight.size() == IN_FLIGHT) {
          await(inFlight.remove());
        }
        inFlight.add(
            client.publish(
                message.getKey(), message.getValue().getBytes(UTF_8), AT_LEAST_ONCE, retained));
      }
      for (IMqttToken token : inFlight) {
        await(token);
      }
    } catch (MqttException e) {
      throw failure(e);
    }
  }

  /** The library's own waiting would swallow an interrupt. */
  private static void await(IMqttToken token) throws MqttException, InterruptedException {
    long giveUp = Daemons.micros() + PATIENCE_SECONDS * SECOND;
    while (!token.isComplete() && token.getException() == null && Daemons.micros() < giveUp) {
      Thread.sleep(1);
    }
    token.waitForCompletion(1);
  }

  private static IOException failure(MqttException e) {
    String why =
        switch (e.getReasonCode()) {
          case MqttException.REASON_CODE_FAILED_AUTHENTICATION,
              MqttException.REASON_CODE_NOT_AUTHORIZED ->
              "the broker refuses the username or the password";
          case MqttException.REASON_CODE_CLIENT_TIMEOUT -> "the broker does not answer";
          case MqttException.REASON_CODE_CONNECTION_LOST,
              MqttException.REASON_CODE_CLIENT_NOT_CONNECTED ->
              "the broker has gone";
          default -> "the broker cannot be reached";
        };
    return new IOException(
        e.getCause() instanceof SSLException
            ? "TLS fails; is the broker's certificate trusted, and for this name?"
            : why,
        e);
  }

  private record Callback(Listener listener) implements MqttCallback {
    @Override
    public void messageArrived(String topic, MqttMessage message) throws InterruptedException {
      listener.arrived(PacketCutter.unescaped(topic), message.getPayload(), message.isRetained());
    }

    @Override
    public void connectionLost(Throwable cause) {}

    @Override
    public void deliveryComplete(IMqttDeliveryToken token) {}
  }
}
