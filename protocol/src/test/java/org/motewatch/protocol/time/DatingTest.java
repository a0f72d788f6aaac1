package org.motewatch.protocol.time;

import static org.assertj.core.api.Assertions.assertThat;
import static org.motewatch.protocol.time.Micros.DAY;
import static org.motewatch.protocol.time.Micros.HOUR;
import static org.motewatch.protocol.time.Micros.MILLISECOND;
import static org.motewatch.protocol.time.Micros.MINUTE;
import static org.motewatch.protocol.time.Micros.SECOND;

import org.junit.jupiter.api.Test;

class DatingTest {
  private final Dating first = new Dating(0, DAY, 0);

  @Test
  void aCrystalsDriftIsFollowed() {
    Dating second = first.corrected(10 * HOUR, DAY + 10 * HOUR + 3600 * MILLISECOND);

    assertThat(second.timeAt(20 * HOUR)).isEqualTo(DAY + 20 * HOUR + 7200 * MILLISECOND);
    assertThat(first.isUpsetBy(second.tick(), second.time(), SECOND)).isFalse();
  }

  @Test
  void aClockThatWasSetByAMinuteIsNotTakenForDrift() {
    Dating second = first.corrected(10 * HOUR, DAY + 10 * HOUR + MINUTE);

    assertThat(second.timeAt(20 * HOUR)).isEqualTo(DAY + 20 * HOUR + MINUTE);
    assertThat(first.isUpsetBy(second.tick(), second.time(), SECOND)).isTrue();
  }

  @Test
  void datingsThatRoundDifferentlyDoNotAgree() {
    Dating drifting = new Dating(0, DAY, 1e-4);
    Dating later = new Dating(4000, drifting.timeAt(4000), 1e-4);

    assertThat(later.timeAt(8000)).isNotEqualTo(drifting.timeAt(8000));
    assertThat(later.agreesWith(drifting)).isFalse();
    assertThat(new Dating(4000, DAY + 4000, 0).agreesWith(first)).isTrue();
  }
}
