package org.motewatch.gateway.daemon;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DiskSpaceTest {
  private static final long MEGABYTE = 1 << 20;

  private final DiskSpace disk = new DiskSpace(Path.of("/var/lib/motewatch/gateway.db"));

  @ParameterizedTest
  @CsvSource(
      useHeadersInDisplayName = true,
      textBlock =
          """
          free, total,  database, isLow
          2000, 32000,  60,       false
          900,  32000,  60,       true
          500,  4000,   60,       false
          350,  4000,   60,       true
          2000, 500000, 12000,    true
          0,    0,      60,       false
          """)
  void theReserveSuitsTheDiskAndTheDatabase(long free, long total, long database, boolean isLow) {
    assertThat(problem(free, total, database).contains("little room left for /var/lib/motewatch;"))
        .isEqualTo(isLow);
  }

  @Test
  void theTroubleStaysTheSameUntilThereIsClearlyRoomAgain() {
    String first = problem(1000, 32000, 0);

    assertThat(problem(1100, 32000, 0)).isNotEmpty().isEqualTo(first);
    assertThat(problem(1400, 32000, 0)).isEmpty();
    assertThat(problem(1100, 32000, 0)).isEmpty();
  }

  private String problem(long free, long total, long database) {
    return disk.problem(free * MEGABYTE, total * MEGABYTE, database * MEGABYTE);
  }
}
