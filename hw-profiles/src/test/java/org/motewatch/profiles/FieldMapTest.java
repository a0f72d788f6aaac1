package org.motewatch.profiles;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;
import static org.motewatch.protocol.time.Micros.MILLISECOND;

import java.util.Arrays;
import java.util.HexFormat;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.motewatch.profiles.model.FieldMap;

class FieldMapTest {
  /**
   * Version 0, an interval of 256, mote 7, count 3, and readings of 6460, a failed one, and 1500.
   */
  private static final byte[] OSCILLOSCOPE =
      HexFormat.of().parseHex("0000" + "0100" + "0007" + "0003" + "193C" + "FFFF" + "05DC");

  @ParameterizedTest
  @CsvSource({
    "oscilloscope, raw, 1500",
    "oscilloscope-temperature, temperature, -24.6",
    "oscilloscope-humidity, humidity, 50.45",
    "oscilloscope-voltage, voltage, 1.0986",
    "oscilloscope-light, light, 3433.228"
  })
  void oscilloscopeIsBuiltInWithEachOfATelosbsSensors(String map, String channel, double last) {
    FieldMap.Decoded decoded =
        Profiles.builtIn().message(map).decode(99, OSCILLOSCOPE).orElseThrow();

    assertThat(decoded.node()).isEqualTo("7");
    assertThat(decoded.interval()).isEqualTo(250 * MILLISECOND);
    assertThat(decoded.samples()).extracting(Map::size).containsExactly(1, 0, 1);
    assertThat(decoded.samples().get(2).get(channel)).isCloseTo(last, within(0.001));
  }

  @ParameterizedTest
  @ValueSource(ints = {0, 7, 8, 9, 13})
  void aMessageThatEndsInsideAFieldOrHasNoReadingIsRefused(int length) {
    assertThat(
            Profiles.builtIn()
                .message("oscilloscope")
                .decode(1, Arrays.copyOf(OSCILLOSCOPE, length)))
        .isEmpty();
  }

  @Test
  void anOwnMapReadsOtherByteOrdersAndCorrectsHumidityForTemperature() {
    FieldMap map =
        own(
            "t:u16 h:u16le tilt:i8",
            "temperature=t:sht11-temperature humidity=h:sht11-humidity tilt=tilt");

    FieldMap.Decoded decoded =
        map.decode(12, HexFormat.of().parseHex("1D24" + "DC05" + "FE")).orElseThrow();

    assertThat(decoded.node()).isEqualTo("12");
    assertThat(decoded.samples().get(0).get("temperature")).isCloseTo(35, within(1e-9));
    assertThat(decoded.samples().get(0).get("humidity")).isCloseTo(50.45 + 10 * 0.13, within(1e-9));
    assertThat(decoded.samples().get(0)).containsEntry("tilt", -2.0);
  }

  @ParameterizedTest
  @CsvSource({
    "a:u12, x=a, not like id:u16",
    "a:u8[] b:u8, x=b, only the last",
    "a:u8, x=b, none of the fields",
    "a:u8[2], x=a, interval is missing",
    "a:u8, x=a:sht99, no conversion profile"
  })
  void aMistakeInAMapIsNamed(String fields, String channels, String words) {
    assertThatThrownBy(() -> own(fields, channels)).hasMessageContaining(words);
  }

  private static FieldMap own(String fields, String channels) {
    return Profiles.extendedBy(
            Map.of(
                "message.own.type",
                "10",
                "message.own.fields",
                fields,
                "message.own.channels",
                channels))
        .message("own");
  }
}
