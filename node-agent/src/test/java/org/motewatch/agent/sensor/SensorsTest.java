package org.motewatch.agent.sensor;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;
import static org.motewatch.protocol.time.Micros.HOUR;
import static org.motewatch.protocol.time.Micros.MINUTE;
import static org.motewatch.protocol.time.Micros.NEVER;
import static org.motewatch.protocol.time.Micros.SECOND;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Semaphore;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.motewatch.agent.sensor.SensorSpec.Sort;

@Timeout(30)
class SensorsTest {
  @TempDir Path folder;

  @ParameterizedTest
  @CsvSource({
    "IIO, dev*/in_temp, in_temp_input=21500, 21.5",
    "IIO, dev0/in_temp_input, in_temp_input=-3250, -3.25",
    "IIO, dev0/in_pressure, in_pressure_input=101.325, 1013.25",
    "IIO, dev0/in_humidityrelative, in_humidityrelative_input=48200, 48.2",
    "IIO, dev0/in_voltage1, in_voltage1_raw=1000 in_voltage1_offset=24 in_voltage_scale=0.5, 0.512",
    "HWMON, dev0/temp1, temp1_input=19875 temp1_fault=0, 19.875",
    "HWMON, dev0/in0, in0_input=3300, 3.3"
  })
  void kernelFilesAreReadInTheProfilesUnits(Sort sort, String path, String files, double expected)
      throws IOException, InterruptedException {
    Path device = Files.createDirectory(folder.resolve("dev0"));
    for (String file : files.split(" ", -1)) {
      Files.writeString(
          device.resolve(file.replaceFirst("=.*", "")), file.replaceFirst(".*=", "") + "\n");
    }

    assertThat(spec(sort, path).open(folder).read()[0]).isCloseTo(expected, within(1e-9));
  }

  @ParameterizedTest
  @CsvSource({
    "90 01 4b 46 7f ff 10 10, NO, 25000, damaged",
    "50 05 4b 46 7f ff 0c 10, YES, 85000, lost power",
    "ff 07 4b 46 7f ff 01 10, YES, 127937, lost power"
  })
  void aBadOneWireAnswerIsNeverAValue(String bytes, String crc, int value, String cause) {
    assertThatThrownBy(
            () ->
                OneWire.parse(
                    bytes + " aa : crc=aa " + crc + "\n" + bytes + " aa t=" + value + "\n"))
        .hasMessageContaining(cause);
  }

  @Test
  void aRealEightyFiveDegreesIsAValue() throws IOException {
    assertThat(
            OneWire.parse(
                "50 05 4b 46 7f ff 10 10 aa : crc=aa YES\n50 05 4b 46 7f ff 10 10 aa t=85000\n"))
        .isEqualTo(85);
  }

  @Test
  void aCommandsLineGivesValuesInOrderOrByNameAndItsWordsMeetNoShell()
      throws IOException, InterruptedException {
    List<String> channels = List.of("t", "h");
    try (Sensor ordered =
            new SensorSpec(
                    Sort.COMMAND, channels, List.of("printf", "booting v1.2 $(x)\\n21.5, 40\\n"), 1)
                .open(folder);
        Sensor named =
            new SensorSpec(Sort.COMMAND, channels, List.of("printf", "h=41 other=3"), 1)
                .open(folder);
        Sensor mute = new SensorSpec(Sort.COMMAND, channels, List.of("false"), 1).open(folder)) {
      assertThat(ordered.read()).containsExactly(21.5, 40);
      assertThat(Arrays.toString(named.read())).isEqualTo("[NaN, 41.0]");
      assertThat(Arrays.toString(named.read())).as("it is run again").isEqualTo("[NaN, 41.0]");
      assertThatThrownBy(mute::read).hasMessageContaining("ended without");
    }
  }

  @Test
  void aSensorThatFailsOrHangsGivesMissingReadingsAndTheOthersKeepTheirRhythm()
      throws InterruptedException {
    Semaphore reads = new Semaphore(0);
    Map<String, Sensor> sensors =
        Map.of(
            "fails",
                () -> {
                  throw new IOException("Input/output error");
                },
            "hangs",
                () -> {
                  new CountDownLatch(1).await();
                  return new double[] {1};
                },
            "works",
                () -> {
                  reads.release();
                  return new double[] {7};
                });
    try (PolledSensors polled =
        new PolledSensors(
            Stream.of("fails", "hangs", "works").map(name -> spec(Sort.IIO, name)).toList(),
            spec -> sensors.get(spec.where().get(0)),
            MINUTE)) {
      assertThat(polled.fire()).isNull();
      reads.acquire();
      assertThat(polled.fire()).as("the sample at the start needs all of them").isNull();
      for (int sample = 1; sample <= 3; sample++) {
        assertThat(polled.fire()).isNull();
        reads.acquire();
        Thread.sleep(100);
        assertThat(polled.dueAt(Optional.empty())).isEqualTo(sample * MINUTE);
        assertThat(Arrays.toString(polled.fire())).isEqualTo("[NaN, NaN, 7.0]");
      }
      assertThat(polled.errors()).isEqualTo(6);
    }
  }

  @Test
  void theFirstSampleDoesNotWaitForAPeriod() throws InterruptedException {
    Semaphore reads = new Semaphore(0);
    Sensor sensor =
        () -> {
          reads.release();
          return new double[] {7};
        };
    try (PolledSensors polled =
        new PolledSensors(List.of(spec(Sort.IIO, "works")), spec -> sensor, HOUR)) {
      assertThat(polled.dueAt(Optional.empty())).isZero();
      assertThat(polled.fire()).isNull();
      reads.acquire();
      Thread.sleep(100);
      assertThat(polled.dueAt(Optional.empty())).isLessThan(SECOND);
      assertThat(polled.fire()).containsExactly(7);
    }
  }

  @Test
  void aCsvFileIsPlayedAtItsSpeedForItsOwnNode() throws IOException {
    Files.writeString(
        folder.resolve("r.csv"),
        "time,node,t\n1000,a,1\n1000,b,9\nlater,a,5\n1970-01-01T00:17:40Z,a,2\n");
    try (CsvPlayer player =
        new CsvPlayer(
            new SensorSpec(Sort.CSV, List.of("t"), List.of("r.csv"), 30), folder, "a", false)) {
      long first = player.dueAt(Optional.empty());
      assertThat(player.fire()).containsExactly(1);
      assertThat(player.dueAt(Optional.empty()) - first).isEqualTo(2 * SECOND);
      assertThat(player.fire()).containsExactly(2);
      assertThat(player.dueAt(Optional.empty())).isEqualTo(NEVER);
      assertThat(player.errors()).isEqualTo(1);
    }
  }

  private static SensorSpec spec(Sort sort, String path) {
    return new SensorSpec(sort, List.of("value"), List.of(path), 1);
  }
}
