package org.motewatch.lab.benchmark;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.motewatch.lab.results.Results;

class BenchmarkTest {
  @TempDir Path folder;
  private final List<Results> tables = new ArrayList<>();

  @Test
  void aPeerIsGivenTheTrialAndTakesTurnsWithReplay() throws Exception {
    Path peer = script("peer", "echo \"peer $1\" >> " + folder.resolve("calls"));
    run(
        script("motewatch", "echo \"$1 $2\" >> " + folder.resolve("calls")),
        Map.of("Other", List.of(peer.toString())));

    assertThat(Files.readAllLines(folder.resolve("calls")))
        .startsWith("replay trial/readings.csv.gz", "peer trial", "replay trial/readings.csv.gz");
    assertThat(tables.get(0).cell("measured", "Other on the same")).matches("[0-9.]+ s, .* MiB");
    assertThat(tables.get(0).cell("target", "replay's time over Other's")).isEqualTo("0.5");
  }

  @Test
  void aProgramThatFailsIsNotTimedAndItsWordsAreShown() throws IOException {
    Path launcher = script("motewatch", "echo no such file >&2; exit 2");

    assertThatThrownBy(() -> run(launcher, Map.of()))
        .hasMessageContaining("status 2: no such file");
    assertThat(tables.get(0).toString()).doesNotContain("MiB");
  }

  private void run(Path launcher, Map<String, List<String>> peers) throws Exception {
    new Benchmark(launcher, Optional.of(Path.of("trial")), peers)
        .run(Group.REPLAY, folder, tables::add);
  }

  private Path script(String name, String body) throws IOException {
    return Files.setPosixFilePermissions(
        Files.writeString(folder.resolve(name), "#!/bin/sh\n" + body + "\n"),
        PosixFilePermissions.fromString("rwx------"));
  }
}
