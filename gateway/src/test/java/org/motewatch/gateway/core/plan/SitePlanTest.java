package org.motewatch.gateway.core.plan;

import static org.assertj.core.api.Assertions.assertThat;
import static org.motewatch.protocol.time.Micros.HOUR;
import static org.motewatch.protocol.time.Micros.MINUTE;

import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.motewatch.gateway.rules.RuleFile;
import org.motewatch.profiles.Profiles;
import org.motewatch.protocol.record.Scheme;
import org.motewatch.protocol.time.Windows;

class SitePlanTest {
  private static final SitePlan PLAN =
      new SitePlan(
          List.of(member(1, "house", ""), member(2, "barn", "")),
          List.of(
              new Proxy(1, "house", 10, 5, Map.of(), true),
              new Proxy(2, "barn", 20, 5, Map.of("silo", member(0, "silo", "yard")), false)),
          Scheme.STANDING,
          new Windows(MINUTE),
          2,
          HOUR,
          Profiles.builtIn().channels(),
          Reasoning.by(RuleFile.builtIn()));

  @ParameterizedTest
  @CsvSource({
    "10, 7, 7",
    "20, 7, 7@barn",
    "10, 7@barn, 7@barn@house",
    "10, barn, barn@house",
    "20, silo, silo",
    "10, silo, silo@house"
  })
  void noDeviceCanTakeTheNameOfANodeOrOfAnotherProxysDevice(int number, String given, String name) {
    assertThat(PLAN.deviceName(number, given)).isEqualTo(name);
  }

  @Test
  void aDeviceHasItsOwnersZoneAndItsProxyForAParent() {
    assertThat(PLAN.device(24, "silo"))
        .get()
        .extracting(Member::id, Member::zone, Member::parent)
        .containsExactly(24, "yard", 2);
    assertThat(PLAN.device(25, "silo")).isEmpty();
  }

  private static Member member(int number, String name, String zone) {
    return new Member(number, name, Double.NaN, Double.NaN, zone, 0);
  }
}
