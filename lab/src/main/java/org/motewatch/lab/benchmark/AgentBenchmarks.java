package org.motewatch.lab.benchmark;

import java.io.IOException;
import java.net.URI;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.jar.JarFile;
import org.apache.commons.math3.stat.descriptive.DescriptiveStatistics;
import org.motewatch.lab.results.Results;
import org.motewatch.site.provision.Provision;
import org.motewatch.testbed.load.LoadSite;

/** A real agent with one sensor and the usual period, joined to a real gateway over TCP. */
final class AgentBenchmarks {
  private static final String HEAP = "-Xmx16m";
  private static final int STARTS = 5;
  private static final long SETTLING_SECONDS = 5;
  private static final long IDLE_SECONDS = 30;

  private static final double WANTED_START_SECONDS = 0.5;
  private static final double WANTED_MORE_MEGABYTES = 14;
  private static final double WANTED_JAR_MEGABYTES = 5;
  private static final double WANTED_IDLE_PERCENT = 0.1;

  private AgentBenchmarks() {}

  static void run(Rig rig) throws IOException, InterruptedException {
    LoadSite site = LoadSite.provision(rig.folder(), 1);
    List<String> command = rig.agent("run", Provision.nodeFile(site.folder(), "1"));
    Child gateway = Live.gateway(rig, site, "");
    try (gateway) {
      timeFirstSample(rig, command, site.sensorFile());
      Files.writeString(site.sensorFile(), "20000\n");
      try (Child agent = rig.start(HEAP, command)) {
        agent.await("has the gateway's time");
        List<String> line = commandLine(agent);
        try (Child empty = rig.start("", emptyProgramLike(line))) {
          TimeUnit.SECONDS.sleep(SETTLING_SECONDS);
          measureIdle(rig, agent);
          double more = megabytes(agent.peakMebibytes() - empty.peakMebibytes());
          rig.row(
              "the agent in a 16 MB heap",
              Live.resident(agent)
                  + ", "
                  + Results.fixed(more, 1)
                  + " MB more than an empty program",
              "14 MB more",
              more <= WANTED_MORE_MEGABYTES);
        }
        double jars = jarBytes(Path.of(line.get(line.indexOf("-jar") + 1))) / 1e6;
        rig.row("its jars", Results.fixed(jars, 1) + " MB", "5 MB", jars <= WANTED_JAR_MEGABYTES);
      }
    }
  }

  /** The sensor's file is a named pipe, so writing to it waits until the agent reads. */
  private static void timeFirstSample(Rig rig, List<String> command, Path sensor)
      throws IOException, InterruptedException {
    rig.once("", List.of("mkfifo", sensor.toString()));
    DescriptiveStatistics seconds = new DescriptiveStatistics();
    for (int i = 0; i < STARTS; i++) {
      try (Child agent = rig.start(HEAP, command);
          Child writer =
              rig.start(
                  "",
                  List.of("timeout", "60", "sh", "-c", "echo 20000 >\"$0\"", sensor.toString()))) {
        writer.finish();
        seconds.addValue(agent.seconds());
      }
    }
    Files.delete(sensor);
    double median = seconds.getPercentile(50);
    rig.row(
        "from its start to its first sample",
        Results.fixed(median, 2) + " s",
        "0.5 s",
        median <= WANTED_START_SECONDS);
  }

  private static void measureIdle(Rig rig, Child agent) throws IOException, InterruptedException {
    Map<Path, Long> before = nanosOnACore(agent);
    TimeUnit.SECONDS.sleep(IDLE_SECONDS);
    long nanos = 0;
    for (Map.Entry<Path, Long> thread : nanosOnACore(agent).entrySet()) {
      nanos += thread.getValue() - before.getOrDefault(thread.getKey(), 0L);
    }
    double percent = 100.0 * (double) nanos / (double) TimeUnit.SECONDS.toNanos(IDLE_SECONDS);
    rig.row(
        "when idle",
        Results.fixed(percent, 3) + " % of a core",
        "0.1 %",
        percent < WANTED_IDLE_PERCENT);
  }

  /** By thread. The process's own count goes in steps of 10 ms, which is too coarse. */
  private static Map<Path, Long> nanosOnACore(Child child) throws IOException {
    Map<Path, Long> nanos = new HashMap<>();
    try (DirectoryStream<Path> threads = Files.newDirectoryStream(proc(child).resolve("task"))) {
      for (Path thread : threads) {
        nanos.put(
            thread, Long.parseLong(Files.readString(thread.resolve("schedstat")).split(" ", 2)[0]));
      }
    }
    return nanos;
  }

  private static List<String> commandLine(Child child) throws IOException {
    return List.of(Files.readString(proc(child).resolve("cmdline")).split("\0", -1));
  }

  /** With the agent's Java and its flags. */
  private static List<String> emptyProgramLike(List<String> agent) {
    List<String> line = new ArrayList<>(agent.subList(0, agent.indexOf("-jar")));
    String classes =
        Path.of(
                URI.create(
                    EmptyProgram.class
                        .getProtectionDomain()
                        .getCodeSource()
                        .getLocation()
                        .toString()))
            .toString();
    line.addAll(List.of("-cp", classes, EmptyProgram.class.getName()));
    return line;
  }

  private static double jarBytes(Path jar) throws IOException {
    double bytes = (double) Files.size(jar);
    try (JarFile file = new JarFile(jar.toFile())) {
      for (String library :
          file.getManifest().getMainAttributes().getValue("Class-Path").split(" ", -1)) {
        bytes += (double) Files.size(jar.resolveSibling(library));
      }
    }
    return bytes;
  }

  private static Path proc(Child child) {
    return Path.of("/proc", Long.toString(child.process().pid()));
  }

  private static double megabytes(double mebibytes) {
    return mebibytes * (1 << 20) / 1e6;
  }
}
