package org.motewatch.agent.sensor;

import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import org.motewatch.profiles.InputException;
import org.motewatch.profiles.Section;
import org.motewatch.profiles.port.PortName;

/**
 * A sensor as it is configured.
 *
 * @param where a path, a port, or a command's words
 * @param speed how much faster than it was recorded a CSV file is played
 */
public record SensorSpec(Sort sort, List<String> channels, List<String> where, double speed) {
  /** The ways to get values. */
  public enum Sort {
    IIO,
    HWMON,
    W1,
    SERIAL,
    COMMAND,
    CSV;

    @Override
    public String toString() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  public static SensorSpec read(Section keys) {
    SensorSpec spec =
        new SensorSpec(
            keys.constant("type", Sort.IIO),
            List.of(keys.text("channels").split(",")),
            keys.texts("where"),
            keys.number("speed", 1, 1e-3, 1e6));
    keys.expectNoMore();
    if (spec.where.isEmpty()) {
      throw keys.problem("where.0.is", "is missing");
    }
    return spec;
  }

  /**
   * A relative path counts from {@code base}. A CSV file is played, and is no sensor to be read.
   */
  public Sensor open(Path base) {
    return switch (sort) {
      case IIO -> () -> new double[] {SysfsFiles.iio(base.resolve(where.get(0)))};
      case HWMON -> () -> new double[] {SysfsFiles.hwmon(base.resolve(where.get(0)))};
      case W1 -> () -> new double[] {OneWire.read(SysfsFiles.find(base.resolve(where.get(0))))};
      case SERIAL -> new LineSensor(TextLines.onPort(PortName.parse(where.get(0))), channels);
      case COMMAND -> new LineSensor(TextLines.ofCommand(where, base), channels);
      case CSV -> throw new InputException("a csv sensor must be its node's only sensor");
    };
  }

  @Override
  public String toString() {
    return sort + " sensor " + String.join(" ", where);
  }
}
