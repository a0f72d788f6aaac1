package org.motewatch.testbed.field;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Stream;
import org.motewatch.profiles.port.Daemons;
import org.motewatch.site.provision.Provision;

/** A real process from one of the launchers, with all that it has printed. */
final class Program implements AutoCloseable {
  private final Process process;
  private final List<String> lines = new CopyOnWriteArrayList<>();
  private final Thread reader;

  Program(Object... words) throws IOException {
    process =
        new ProcessBuilder(Stream.of(words).map(String::valueOf).toList())
            .redirectErrorStream(true)
            .start();
    reader = Daemons.thread("output", this::keepReading);
    reader.start();
  }

  static Program gateway(Path config) throws IOException {
    return new Program("../motewatch", "gateway", Provision.gatewayFile(config));
  }

  static Program agent(Path config, String node) throws IOException {
    return new Program("../motewatch-agent", "run", Provision.nodeFile(config, node));
  }

  List<String> lines() {
    return lines;
  }

  Program said(String words) throws Exception {
    try {
      Await.until(
          "it says '" + words + "'",
          () -> {
            boolean ended = !reader.isAlive();
            boolean said = String.join("\n", lines).contains(words);
            assertThat(said || !ended).as("it still runs").isTrue();
            return said;
          });
    } catch (AssertionError e) {
      throw new AssertionError(
          "it did not say '" + words + "', but\n" + String.join("\n", lines), e);
    }
    return this;
  }

  int exitStatus() throws InterruptedException {
    reader.join();
    return process.waitFor();
  }

  /** SIGTERM. */
  int terminate() throws InterruptedException {
    process.toHandle().destroy();
    return exitStatus();
  }

  long pid() {
    return process.pid();
  }

  long openFiles() throws IOException {
    try (Stream<Path> files = Files.list(Path.of("/proc/" + process.pid() + "/fd"))) {
      return files.count();
    }
  }

  Duration processorTime() {
    return process.info().totalCpuDuration().orElseThrow();
  }

  /** Like a full card: no file can grow, or be written at all. */
  void setDiskFull(boolean full) throws IOException, InterruptedException {
    try (Program limit =
        new Program(
            "prlimit", "--pid", process.pid(), full ? "--fsize=0:" : "--fsize=unlimited:")) {
      assertThat(limit.exitStatus()).isZero();
    }
  }

  /** SIGKILL. */
  void kill() {
    process.toHandle().destroyForcibly();
    process.onExit().join();
  }

  @Override
  public void close() {
    kill();
  }

  private void keepReading() {
    try (BufferedReader output = process.inputReader(UTF_8)) {
      output.lines().forEach(lines::add);
    } catch (IOException | UncheckedIOException e) {
      lines.add("its output broke off: " + e);
    }
  }
}
