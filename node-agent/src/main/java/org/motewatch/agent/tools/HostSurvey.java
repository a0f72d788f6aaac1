package org.motewatch.agent.tools;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import org.motewatch.agent.sensor.SensorSpec;

/** What a Linux board has, and what stands in the way of using it. */
final class HostSurvey {
  private final Path root;
  private final Findings findings;

  /** The root is / except when a mounted card is examined. */
  HostSurvey(Path root, Findings findings) {
    this.root = root;
    this.findings = findings;
  }

  void listPortsAndSensors() throws IOException {
    List<Path> ports = new ArrayList<>(list("dev/serial/by-id", "*"));
    ports.addAll(list("dev", "{serial[0-9],ttyUSB*,ttyACM*,ttyAMA*}"));
    if (ports.isEmpty()) {
      findings.note("no serial port was found");
    }
    for (Path port : ports) {
      if (Files.isReadable(port) && Files.isWritable(port)) {
        findings.fine("serial port " + shown(port));
      } else {
        findings.note(
            "serial port " + shown(port) + " is not permitted; add this user to the group dialout");
      }
    }
    List<String> sensors = new ArrayList<>();
    list("sys/bus/w1/devices", "{10,22,28,3b,42}-*")
        .forEach(device -> sensors.add("w1 sensor " + shown(device)));
    for (Path device : list("sys/bus/iio/devices", "iio:device*")) {
      channels(device, "in_*_{input,raw}").forEach(channel -> sensors.add("iio sensor " + channel));
    }
    for (Path device : list("sys/class/hwmon", "hwmon*")) {
      channels(device, "*_input").forEach(channel -> sensors.add("hwmon sensor " + channel));
    }
    sensors.forEach(findings::fine);
    if (sensors.isEmpty()) {
      findings.note("no 1-Wire, IIO or hwmon sensor was found");
    }
  }

  /** A console on the radio's UART sends it a login prompt, and takes its answers. */
  void checkUart(String port) throws IOException {
    Path device = root.resolve(Path.of(port).toAbsolutePath().toString().substring(1));
    Set<String> names = new HashSet<>(Set.of(String.valueOf(device.getFileName())));
    if (Files.exists(device)) {
      names.add(String.valueOf(device.toRealPath().getFileName()));
    } else if (port.matches("/dev/(serial0|ttyAMA0|ttyS0)") && lacks("enable_uart=1")) {
      findings.problem(
          "the UART is off; add enable_uart=1 to " + shown(bootConfig()) + ", and reboot");
    }
    String commandLine = read(root.resolve("proc/cmdline"));
    if (names.stream()
        .anyMatch(
            name ->
                Pattern.compile("console=" + Pattern.quote(name) + "\\b")
                    .matcher(commandLine)
                    .find())) {
      findings.problem(
          "a login console runs on "
              + port
              + "; remove its console= from cmdline.txt (raspi-config: Interface Options, Serial Port), and reboot");
    }
  }

  /** What the board lacks for a sensor that could not be read. */
  void checkOverlay(SensorSpec sensor) throws IOException {
    if (sensor.sort() == SensorSpec.Sort.W1 && lacks("dtoverlay=w1-gpio")) {
      findings.problem(
          "1-Wire is off; add dtoverlay=w1-gpio to " + shown(bootConfig()) + ", and reboot");
    } else if ((sensor.sort() == SensorSpec.Sort.IIO || sensor.sort() == SensorSpec.Sort.HWMON)
        && lacks("dtoverlay=dht11")
        && lacks("dtoverlay=i2c-sensor")) {
      findings.problem(
          "no sensor driver is loaded; add dtoverlay=dht11,gpiopin=N or dtoverlay=i2c-sensor,CHIP to "
              + shown(bootConfig())
              + ", and reboot");
    }
  }

  /** False on a machine with no Raspberry Pi configuration. */
  private boolean lacks(String setting) throws IOException {
    return Files.exists(bootConfig())
        && read(bootConfig()).lines().noneMatch(line -> line.strip().startsWith(setting));
  }

  private Path bootConfig() {
    Path newer = root.resolve("boot/firmware/config.txt");
    return Files.exists(newer) ? newer : root.resolve("boot/config.txt");
  }

  private List<String> channels(Path device, String glob) throws IOException {
    String chip = read(device.resolve("name")).strip();
    return list(root.relativize(device).toString(), glob).stream()
        .map(
            file ->
                shown(file).replaceFirst("_(input|raw)$", "")
                    + (chip.isEmpty() ? "" : " (" + chip + ")"))
        .distinct()
        .toList();
  }

  private List<Path> list(String folder, String glob) throws IOException {
    List<Path> found = new ArrayList<>();
    if (Files.isDirectory(root.resolve(folder))) {
      try (DirectoryStream<Path> entries = Files.newDirectoryStream(root.resolve(folder), glob)) {
        entries.forEach(found::add);
      }
    }
    Collections.sort(found);
    return found;
  }

  private String shown(Path path) {
    return "/" + root.relativize(path);
  }

  private static String read(Path file) throws IOException {
    return Files.isReadable(file) ? new String(Files.readAllBytes(file), UTF_8) : "";
  }
}
