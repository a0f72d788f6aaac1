package org.motewatch.site.file;

import java.util.List;
import org.motewatch.agent.sensor.SensorSpec;
import org.motewatch.profiles.port.PortName;

/** Reads one sensor of a site file. */
final class SiteSensors {
  private SiteSensors() {}

  static SensorSpec read(Table sensor) {
    sensor.allowing("type", "channel", "channels", "path", "port", "command", "speed");
    SensorSpec.Sort sort = sensor.constant("type", SensorSpec.Sort.values());
    boolean single =
        sort == SensorSpec.Sort.IIO || sort == SensorSpec.Sort.HWMON || sort == SensorSpec.Sort.W1;
    String key = sensor.has("channels") ? "channels" : "channel";
    List<String> channels =
        sensor.texts(key).stream().map(channel -> SiteReader.name(sensor, key, channel)).toList();
    if (channels.isEmpty() || (single && channels.size() > 1)) {
      throw sensor.problem(
          key, "this sensor must name " + (single ? "one channel" : "its channels"));
    }
    List<String> where =
        switch (sort) {
          case SERIAL -> List.of(sensor.parsed("port", PortName::parse).toString());
          case COMMAND -> command(sensor);
          default -> List.of(sensor.text("path"));
        };
    return new SensorSpec(sort, channels, where, sensor.number("speed", 1, 1e-3, 1e6));
  }

  static List<String> command(Table table) {
    List<String> words = table.texts("command");
    if (words.isEmpty() || (table.value("command") instanceof String line && line.contains(" "))) {
      throw table.problem(
          "command", "'command' must be a list of words, such as [\"python3\", \"read.py\"]");
    }
    return words;
  }
}
