package org.motewatch.lab.benchmark;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.TimeUnit;

/** A process under measurement. Its memory is read from /proc, so it is unknown except on Linux. */
final class Child implements AutoCloseable {
  private static final String PEAK = "VmHWM:";
  private static final long POLL_MILLIS = 20;
  private static final long GRACE_SECONDS = 30;
  private static final long PATIENCE_SECONDS = 180;

  private final List<String> command;
  private final Path log;
  private final Process process;
  private final long started;

  /** Whatever it prints goes to the log. */
  Child(List<String> command, String javaOptions, Path log) throws IOException {
    this.command = command;
    this.log = log;
    ProcessBuilder builder =
        new ProcessBuilder(command).redirectErrorStream(true).redirectOutput(log.toFile());
    builder.environment().put("JAVA_OPTS", javaOptions);
    this.started = System.nanoTime();
    this.process = builder.start();
  }

  Process process() {
    return process;
  }

  /** Since it was started. */
  double seconds() {
    return (System.nanoTime() - started) / 1e9;
  }

  String output() throws IOException {
    return Files.readString(log);
  }

  /** Waits until it has printed these words. */
  Child await(String words) throws IOException, InterruptedException {
    double giveUp = seconds() + PATIENCE_SECONDS;
    while (!output().contains(words)) {
      if (process.waitFor(POLL_MILLIS, TimeUnit.MILLISECONDS) || seconds() > giveUp) {
        close();
        throw new IOException(
            String.join(" ", command) + " never said '" + words + "': " + output().strip());
      }
    }
    return this;
  }

  /** Waits for its end, which must be a success. */
  Cost finish() throws IOException, InterruptedException {
    double peak = Double.NaN;
    do {
      double seen = peakMebibytes();
      peak = Double.isNaN(seen) ? peak : seen;
    } while (!process.waitFor(POLL_MILLIS, TimeUnit.MILLISECONDS));
    Cost cost = new Cost(seconds(), peak);
    if (process.exitValue() != 0) {
      throw new IOException(
          String.join(" ", command)
              + " ended with status "
              + process.exitValue()
              + ": "
              + output().strip());
    }
    return cost;
  }

  /** Asks it to stop, as systemd does, and kills it if it will not. */
  @Override
  public void close() {
    process.destroy();
    process
        .onExit()
        .completeOnTimeout(process, GRACE_SECONDS, TimeUnit.SECONDS)
        .join()
        .destroyForcibly();
  }

  double peakMebibytes() {
    try {
      for (String line :
          Files.readAllLines(Path.of("/proc", Long.toString(process.pid()), "status"))) {
        if (line.startsWith(PEAK)) {
          return Long.parseLong(line.substring(PEAK.length(), line.lastIndexOf(" kB")).strip())
              / 1024.0;
        }
      }
      return Double.NaN;
    } catch (IOException e) {
      return Double.NaN;
    }
  }
}
