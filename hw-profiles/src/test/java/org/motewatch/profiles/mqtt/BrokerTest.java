package org.motewatch.profiles.mqtt;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.motewatch.profiles.port.Ports;

class BrokerTest {
  @Test
  @Timeout(60)
  void manyTriesAtABrokerThatIsDownLeaveNoThreadBehind() throws Exception {
    BrokerConfig config =
        new BrokerConfig(BrokerConfig.address("mqtt://127.0.0.1:" + Ports.free(0)), "", "", "");
    int threads = Thread.activeCount();

    for (int i = 0; i < 100; i++) {
      assertThatThrownBy(() -> new Broker(config, "test", Optional.empty()))
          .hasMessage("the broker cannot be reached");
    }

    assertThat(Thread.activeCount()).isLessThan(threads + 10);
  }
}
