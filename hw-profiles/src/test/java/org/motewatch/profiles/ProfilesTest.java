package org.motewatch.profiles;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.motewatch.profiles.model.ChannelCatalogue;
import org.motewatch.profiles.model.ChannelProfile;
import org.motewatch.profiles.model.RadioProfile;

class ProfilesTest {
  @TempDir Path folder;

  @Test
  void thePaperRadioCostsWhatThePapersFormulasGive() {
    RadioProfile paper = Profiles.builtIn().radio("paper");

    assertThat(paper.bytesOnAir(7)).isEqualTo(40);
    assertThat(paper.joulesToSend(7, 7)).isCloseTo(320 * 50e-9 + 100e-12 * 320 * 49, within(1e-15));
    assertThat(paper.joulesToReceive(33)).isCloseTo(320 * 50e-9, within(1e-15));
  }

  @ParameterizedTest
  @CsvSource({
    "temperature, 0.25",
    "Temp, 0.25",
    "temperature_2, 0.25",
    "Relative Humidity, 1",
    "co2, 0"
  })
  void channelsAreFoundByTheirUsualNames(String name, double tolerance) {
    ChannelProfile profile = Profiles.builtIn().channels().find(name, 0);

    assertThat(profile.name()).isEqualTo(name);
    assertThat(profile.tolerance()).isEqualTo(tolerance);
  }

  @ParameterizedTest
  @CsvSource({
    "temperature, °F, F, -76, 257, 0.45, 2",
    "temperature, Deg C, C, -60, 125, 0.25, 2",
    "temperature, kelvin, K, 213.15, 398.15, 0.25, 2",
    "humidity, %, %RH, 0, 110, 1, 2",
    "pressure, Pa, Pa, 30000, 110000, 20, 0",
    "voltage, mV, mV, 0, 1000000, 50, 0",
    "humidity, g/m3, g/m3, -Infinity, Infinity, 0, 5",
    "co2, ppm, ppm, -Infinity, Infinity, 0, 5"
  })
  void aUnitSetsTheLimitsAndTolerances(
      String name,
      String spelt,
      String unit,
      double min,
      double max,
      double tolerance,
      int decimals) {
    assertThat(Profiles.builtIn().channels().find(name, 5).in(spelt, 5))
        .extracting("unit", "min", "max", "tolerance", "decimals")
        .containsExactly(unit, min, max, tolerance, decimals);
  }

  @Test
  void aSitesOwnChannelIsFoundInItsUnitAndGivesCelsiusForTheDewPoint() {
    ChannelCatalogue builtIn = Profiles.builtIn().channels();
    ChannelCatalogue site = builtIn.with(List.of(builtIn.find("temperature", 0).in("F", 0)));

    assertThat(site.find("temperature", 0).toStandard().applyAsDouble(212)).isEqualTo(100);
    assertThat(site.find("temperature_2", 0).toStandard().applyAsDouble(21)).isEqualTo(21);
  }

  @Test
  void aHeldValueMayRestAnywhere() {
    ChannelProfile temperature = Profiles.builtIn().channels().find("temperature", 0);

    assertThat(temperature.restsAt(21)).isFalse();
    assertThat(temperature.asHeld().restsAt(21)).isTrue();
  }

  @Test
  void aUsersFileAddsProfilesAndChangesSingleKeys() throws IOException {
    Profiles profiles =
        extended(
            """
            \uFEFFradio.mote.frame-bytes = 28
            radio.mote.header-bytes = 19
            radio.mote.bits-per-second = 250000
            radio.mote.range-metres = 30
            radio.mote.send-nanojoules-per-bit = 209
            radio.mote.receive-nanojoules-per-bit = 226
            channel.temperature.max = 85
            channel.Füllstand.tolerance = 5
            """);

    assertThat(profiles.radio("mote").airtime(28)).isEqualTo(1504);
    assertThat(profiles.channels().find("temp", 0))
        .extracting(ChannelProfile::min, ChannelProfile::max)
        .containsExactly(-60.0, 85.0);
    assertThat(profiles.channels().find("Füllstand", 0).tolerance()).isEqualTo(5);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "channel.co2.tolerence = 5 | channel.co2.tolerence is not one of",
        "channel.co2.tolerance = five | not a number",
        "channel.co2.smooth = maybe | must be true or false",
        "radio.paper.frame-bytes = 20 | radio.paper.frame-bytes must be from 28",
        "radio.paper.duty-cycle = 0.000001 | leaves no time",
        "radio.new.frame-bytes = 40 | radio.new.bits-per-second is missing",
        "colour = red | is not radio.NAME.KEY",
        "format = 2 | format = 1"
      })
  void aMistakeIsNamed(String line, String message) {
    assertThatThrownBy(() -> extended(line))
        .isInstanceOf(InputException.class)
        .hasMessageContaining(message);
  }

  private Profiles extended(String text) throws IOException {
    return Profiles.extendedBy(Files.writeString(folder.resolve("own.properties"), text));
  }
}
