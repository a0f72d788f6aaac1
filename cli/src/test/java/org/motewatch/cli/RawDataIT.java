package org.motewatch.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The launcher on the two public data sets, as they were published. */
class RawDataIT {
  private static final Path SHARED = Path.of(System.getProperty("motewatch.shared"));

  @TempDir Path out;

  @Test
  void theIntelLabsFailingMoteAndItsOneSpikeAreFound() throws IOException, InterruptedException {
    String said =
        replay(
            "ibrl-5-days.txt.gz",
            "--columns",
            "date,time,-,node,temperature,humidity,light,voltage",
            "--layout",
            SHARED.resolve("trials/ibrl-quiet/layout.csv").toString());

    assertThat(said).contains("476,519 rows", "every 30 s", "linked to the gateway: 65407");
    assertThat(Files.readString(out.resolve("incidents.csv")))
        .contains(",fault,drift,18,", ",fault,spike,8,temperature,2004-03-06T23:15");
  }

  @Test
  void theMountainStationsThatStickAtMinusOneAreFound() throws IOException, InterruptedException {
    String said =
        replay(
            "gsb-3-weeks.txt.gz",
            "--columns",
            "node,-,-,-,-,-,-,time,temperature,surface_temperature,-,humidity,-,-,-,-,-");

    assertThat(said).contains("23 nodes", "every 120 s", "line 105423: repeats line 105422");
    assertThat(Files.readString(out.resolve("incidents.csv")))
        .contains(
            Stream.of(2, 4, 6, 9, 18, 19, 20)
                .map(node -> ",fault,stuck," + node + ",temperature,")
                .toList());
  }

  private String replay(String file, String... options) throws IOException, InterruptedException {
    List<String> command =
        new ArrayList<>(
            List.of(
                "../motewatch",
                "replay",
                SHARED.resolve("data").resolve(file).toString(),
                "--out",
                out.toString()));
    command.addAll(List.of(options));
    ProcessBuilder builder = new ProcessBuilder(command).redirectErrorStream(true);
    builder.environment().put("JAVA_OPTS", "-Xmx128m");
    Process process = builder.start();
    String said = new String(process.getInputStream().readAllBytes(), UTF_8);
    assertThat(process.waitFor()).as(said).isZero();
    return said;
  }
}
