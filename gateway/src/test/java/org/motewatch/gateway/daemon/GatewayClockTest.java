package org.motewatch.gateway.daemon;

import static org.assertj.core.api.Assertions.assertThat;
import static org.motewatch.protocol.time.Micros.DAY;
import static org.motewatch.protocol.time.Micros.HOUR;
import static org.motewatch.protocol.time.Micros.MINUTE;
import static org.motewatch.protocol.time.Micros.SECOND;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.motewatch.profiles.port.Daemons;

class GatewayClockTest {
  private long elapsed;
  private long error;
  private final GatewayClock clock =
      new GatewayClock(DAY, 1, () -> DAY + elapsed + error, () -> elapsed);

  @Test
  void aWallClockThatIsSetBackNeverTakesTheGatewayBack() {
    error = -HOUR;

    assertThat(run(5 * MINUTE)).isZero();
    assertThat(clock.now()).isEqualTo(DAY + 5 * MINUTE);
  }

  @Test
  void aWallClockThatIsSetForwardIsFollowedOnce() {
    error = 7 * HOUR;

    assertThat(run(5 * MINUTE)).isEqualTo(1);
    assertThat(clock.now()).isEqualTo(DAY + 7 * HOUR + 5 * MINUTE);
  }

  @Test
  void aBriefLeapIntoTheFutureIsNotBelieved() {
    error = 10_000 * DAY;
    run(10 * SECOND);
    error = 0;

    assertThat(run(MINUTE)).isZero();
    assertThat(clock.now()).isEqualTo(DAY + 70 * SECOND);
  }

  @Test
  @Timeout(20)
  void afterAPowerCutItWaitsUntilTheClockIsSet(@TempDir Path timesync)
      throws IOException, InterruptedException {
    Thread waiting = Daemons.thread("gateway", () -> GatewayClock.awaitSync(timesync, () -> false));
    waiting.start();
    waiting.join(500);
    assertThat(waiting.isAlive()).isTrue();

    Files.createFile(timesync.resolve("synchronized"));
    waiting.join();
  }

  private int run(long duration) {
    int jumps = 0;
    for (long end = elapsed + duration; elapsed < end; ) {
      elapsed += SECOND;
      jumps += clock.catchUp() ? 1 : 0;
    }
    return jumps;
  }
}
