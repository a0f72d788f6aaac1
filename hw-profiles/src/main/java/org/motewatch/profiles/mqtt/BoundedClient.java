package org.motewatch.profiles.mqtt;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.stream.Stream;
import org.eclipse.paho.client.mqttv3.MqttAsyncClient;
import org.eclipse.paho.client.mqttv3.MqttConnectOptions;
import org.eclipse.paho.client.mqttv3.MqttException;
import org.eclipse.paho.client.mqttv3.internal.NetworkModule;
import org.eclipse.paho.client.mqttv3.persist.MemoryPersistence;

/** Paho's client, reading through a {@link PacketCutter}. */
final class BoundedClient extends MqttAsyncClient {
  BoundedClient(BrokerConfig config, String clientId) throws MqttException {
    super(
        (config.isSecure() ? "ssl://" : "tcp://") + config.url().getAuthority(),
        clientId,
        new MemoryPersistence());
  }

  @Override
  protected NetworkModule[] createNetworkModules(String address, MqttConnectOptions options)
      throws MqttException {
    return Stream.of(super.createNetworkModules(address, options))
        .map(Bounded::new)
        .toArray(NetworkModule[]::new);
  }

  private record Bounded(NetworkModule network) implements NetworkModule {
    @Override
    public InputStream getInputStream() throws IOException {
      return new PacketCutter(network.getInputStream());
    }

    @Override
    public OutputStream getOutputStream() throws IOException {
      return network.getOutputStream();
    }

    @Override
    public void start() throws IOException, MqttException {
      network.start();
    }

    @Override
    public void stop() throws IOException {
      network.stop();
    }

    @Override
    public String getServerURI() {
      return network.getServerURI();
    }
  }
}
