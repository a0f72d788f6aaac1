package org.motewatch.agent.sensor;

import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.motewatch.profiles.InputException;

/** Linux's IIO and hwmon files, in the units of the channel profiles. */
final class SysfsFiles {
  /** By the sort of channel, what turns the kernel's unit into ours. Pressure is in kPa. */
  private static final Map<String, Double> IIO_FACTORS =
      Map.of(
          "temp",
          1e-3,
          "humidityrelative",
          1e-3,
          "pressure",
          10.0,
          "voltage",
          1e-3,
          "current",
          1e-3);

  private static final Map<String, Double> HWMON_FACTORS =
      Map.of("temp", 1e-3, "humidity", 1e-3, "in", 1e-3, "curr", 1e-3, "power", 1e-6);

  private static final Pattern IIO_CHANNEL = Pattern.compile("in_([a-z]+)\\d*.*");

  private SysfsFiles() {}

  /** Reads a channel such as {@code iio:device0/in_temp}. Scale and offset may be shared. */
  static double iio(Path given) throws IOException {
    Path channel = channel(given);
    Matcher name = IIO_CHANNEL.matcher(String.valueOf(channel.getFileName()));
    if (!name.matches()) {
      throw new IOException("the path must end in a channel, such as in_temp");
    }
    Path shared = channel.resolveSibling("in_" + name.group(1));
    double value =
        Files.exists(file(channel, "input"))
            ? number(file(channel, "input"))
            : (number(file(channel, "raw")) + attribute(channel, shared, "offset", 0))
                * attribute(channel, shared, "scale", 1);
    return value * IIO_FACTORS.getOrDefault(name.group(1), 1.0);
  }

  /** Reads a channel such as {@code hwmon0/temp1}. */
  static double hwmon(Path given) throws IOException {
    Path channel = channel(given);
    if (attribute(channel, channel, "fault", 0) != 0) {
      throw new IOException("the chip reports a fault");
    }
    return number(file(channel, "input"))
        * HWMON_FACTORS.getOrDefault(
            String.valueOf(channel.getFileName()).replaceAll("\\d", ""), 1.0);
  }

  /** Resolves each {@code *} in a path, since device numbers change from boot to boot. */
  static Path find(Path pattern) throws IOException {
    Path found = Objects.requireNonNull(pattern.toAbsolutePath().getRoot());
    for (Path part : pattern.toAbsolutePath()) {
      if (!part.toString().contains("*")) {
        found = found.resolve(part);
        continue;
      }
      List<Path> matches = new ArrayList<>();
      if (Files.isDirectory(found)) {
        try (DirectoryStream<Path> entries = Files.newDirectoryStream(found, part.toString())) {
          entries.forEach(matches::add);
        }
      }
      if (matches.size() != 1) {
        throw new IOException(
            matches.size() + " devices match " + found.resolve(part) + ", and it must be one");
      }
      found = matches.get(0);
    }
    return found;
  }

  static String text(Path file) throws IOException {
    try {
      return Files.readString(file);
    } catch (IOException e) {
      throw new IOException("cannot read " + file + ": " + InputException.why(e), e);
    }
  }

  private static Path channel(Path given) throws IOException {
    return Path.of(find(given).toString().replaceFirst("_(input|raw)$", ""));
  }

  private static Path file(Path channel, String suffix) {
    return Path.of(channel + "_" + suffix);
  }

  private static double attribute(Path channel, Path shared, String suffix, double otherwise)
      throws IOException {
    Path file = Files.exists(file(channel, suffix)) ? file(channel, suffix) : file(shared, suffix);
    return Files.exists(file) ? number(file) : otherwise;
  }

  private static double number(Path file) throws IOException {
    try {
      return new BigDecimal(text(file).strip()).doubleValue();
    } catch (NumberFormatException e) {
      throw new IOException(file + " holds no number", e);
    }
  }
}
