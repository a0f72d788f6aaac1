package org.motewatch.gateway.views;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Instant;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.motewatch.protocol.time.Micros;

class CellsTest {
  @ParameterizedTest
  @ValueSource(
      strings = {
        "1900-01-01T00:00:00Z",
        "1969-12-31T23:59:59.999999Z",
        "2026-05-04T10:00:00.500Z",
        "2026-05-04T10:00:30Z",
        "2199-12-31T23:59:00Z"
      })
  void aTimeIsWrittenAsIso8601WithItsSeconds(String time) {
    assertThat(Cells.time(Micros.of(Instant.parse(time)))).isEqualTo(time);
  }
}
