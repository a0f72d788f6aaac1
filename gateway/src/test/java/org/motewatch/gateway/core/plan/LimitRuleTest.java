package org.motewatch.gateway.core.plan;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.motewatch.protocol.time.Micros.SECOND;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.motewatch.profiles.InputException;
import org.motewatch.protocol.record.Limit;

class LimitRuleTest {
  @ParameterizedTest
  @CsvSource({
    "t>-15, 0, false, ''",
    "t > -15 @ hall 1, 0, false, hall 1",
    "t>-15 for 30min, 1800, false, ''",
    "t>-15 for 30 min@freezer, 1800, false, freezer",
    "t>-15@freezer for 1.5h, 5400, false, freezer",
    "t>-15 instead for 90s @7@barn, 90, true, 7@barn",
    "t>-15@cold room for 2d instead, 172800, true, cold room",
    "t>-15 for 1.00125d, 86508, false, ''",
    "t>-15@table for 2, 0, false, table for 2",
    "t>-15@instead, 0, false, instead"
  })
  void itsPartsMayStandInAnyOrderAndItPrintsAsItIsRead(
      String text, long seconds, boolean instead, String where) {
    LimitRule rule = LimitRule.parse(text);

    assertThat(rule)
        .isEqualTo(new LimitRule("t", new Limit(true, -15, seconds * SECOND), instead, where));
    assertThat(LimitRule.parse(rule.toString())).isEqualTo(rule);
  }

  @ParameterizedTest
  @CsvSource({
    "t=2, is not like",
    "t<two, is not like",
    "t<1e13, is not like",
    "t<2 for, is not like",
    "t<2 for 30, is not like",
    "t<2 for 1h@shed for 2h, is not like",
    "t<2 for 30 minutes, the time must be like",
    "t<2@shed for 30 minutes, the time must be like",
    "t<2 for 0s, the time must be like",
    "t<2 for 500ms, whole seconds",
    "t<2 for 31d, at most 30 days"
  })
  void aMistakeIsRefused(String text, String message) {
    assertThatThrownBy(() -> LimitRule.parse(text))
        .isInstanceOf(InputException.class)
        .hasMessageContainingAll(text, message);
  }
}
