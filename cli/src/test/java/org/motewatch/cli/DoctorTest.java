package org.motewatch.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DoctorTest {
  @TempDir Path folder;

  @Test
  void aFreshPiIsToldOfItsConsoleItsOverlayAndItsOpenKeys() throws IOException {
    Path card = folder.resolve("card");
    write(card.resolve("boot/firmware/config.txt"), "#dtoverlay=w1-gpio\n");
    write(card.resolve("proc/cmdline"), "console=ttyS0,115200 console=tty1 root=/dev/mmcblk0p2");
    write(card.resolve("dev/ttyS0"), "");
    Files.createSymbolicLink(card.resolve("dev/serial0"), Path.of("ttyS0"));
    write(card.resolve("sys/bus/iio/devices/iio:device0/in_temp_input"), "21000");
    write(card.resolve("sys/bus/iio/devices/iio:device0/name"), "dht11");
    write(
        folder.resolve("site.toml"),
        """
        radios.air = { profile = "hc12", port = "%s/absent/serial0" }
        nodes.shed.sensors = [
          { type = "w1", channel = "temperature", path = "28-*" },
          { type = "iio", channel = "temperature_2", path = "../../card/sys/bus/iio/devices/iio*/in_temp" }]
        """
            .formatted(folder));
    assertThat(run("provision", folder.resolve("site.toml").toString()))
        .contains("shed -> gateway", "shed.properties");
    Path config = folder.resolve("config/nodes/shed.properties");
    Files.setPosixFilePermissions(config, PosixFilePermissions.fromString("rw-r--r--"));
    Files.createSymbolicLink(
        Files.createDirectories(card.resolve(folder.resolve("absent").toString().substring(1)))
            .resolve("serial0"),
        card.resolve("dev/ttyS0"));

    String said = run("doctor", config.toString(), "--root", card.toString(), "--seconds", "5");

    assertThat(said)
        .contains(
            "serial port /dev/serial0",
            "iio sensor /sys/bus/iio/devices/iio:device0/in_temp (dht11)",
            "reads temperature_2 21.0")
        .contains(
            "chmod 600",
            "remove its console=",
            "0 devices match",
            "add dtoverlay=w1-gpio to /boot/firmware/config.txt",
            "there is no such port",
            "status 1");
  }

  @Test
  void theSharedCommandsGiveTheirOwnHelpAndRefuseUnknownOptions() {
    assertThat(run("trace", "--help")).contains("trace decode FILE", "status 0");
    assertThat(run("doctor", "--fast")).contains("there is no option --fast", "status 2");
  }

  private static void write(Path file, String text) throws IOException {
    Files.createDirectories(file.getParent());
    Files.writeString(file, text);
  }

  private static String run(String... words) {
    StringWriter text = new StringWriter();
    PrintWriter out = new PrintWriter(text, true);
    int status = Motewatch.commandLine().setOut(out).setErr(out).execute(words);
    return text + "status " + status;
  }
}
