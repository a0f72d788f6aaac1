package org.motewatch.testbed.field;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.motewatch.profiles.port.Ports;
import org.motewatch.profiles.station.StateFolder;
import org.motewatch.site.file.SiteReader;
import org.motewatch.site.provision.Provision;
import org.motewatch.testbed.load.Loopback;

/** What the page shows of a real agent, whose sensors fail and fall, and which then dies. */
@Timeout(180)
class ValuesIT {
  @TempDir Path folder;
  @AutoClose private final Kept kept = new Kept();
  private int httpPort;
  private int radioPort;

  @Test
  void onlyReadingsAreShownAndOnlyWhileTheyAreCurrent() throws Exception {
    httpPort = Ports.free(0);
    radioPort = Ports.free(0);
    read(8);
    Path config = provision("temperature", "humidity");
    Program gateway = kept.add(Program.gateway(config)).said("the dashboard is at");
    Program agent = kept.add(Program.agent(config, "shed"));
    Browser browser = kept.add(new Browser()).open("http://127.0.0.1:" + httpPort + "/#/nodes");
    browser.shows("8\u00a0°C", "Sensor lost", "humidity, no reading").photograph("sensor-lost");

    assertThat(agent.terminate()).isZero();
    assertThat(gateway.terminate()).isZero();
    provision("temperature");
    kept.add(Program.gateway(config)).said("the dashboard is at");
    assertThat(node()).contains("\"reporting\":false");
    agent = kept.add(Program.agent(config, "shed"));
    Await.until(
        "the sensor that was taken away is no longer lost",
        () -> node().contains("\"reporting\":true") && !node().contains("\"lost\":true"));

    read(-1);
    browser.click("header a[href='#/']").shows("Limit crossed at shed");
    Await.until("the reading is shown", () -> node().contains("\"value\":-1,\"last\""));
    browser.shows("1 of 1 node reporting", "-1\u00a0°C").photograph("tiles");

    agent.kill();
    browser.shows("0 of 1 node reporting", "was -1\u00a0°C", "Limit crossed at shed");
    browser.photograph("tiles-stale");
    assertThat(Loopback.get(httpPort, "/metrics"))
        .doesNotContain("motewatch_channel_value{", "motewatch_zone_mean{");
  }

  private String node() throws IOException {
    return Loopback.get(httpPort, "/api/nodes/shed");
  }

  private void read(int degrees) throws IOException {
    StateFolder.replace(folder.resolve("temp1_input"), (degrees * 1000 + "\n").getBytes(UTF_8));
  }

  /** Only the temperature's path matches a file. */
  private Path provision(String... channels) throws IOException {
    String sensors =
        Stream.of(channels)
            .map(
                channel ->
                    "{ type = 'hwmon', channel = '%s', path = '../../%s1' }"
                        .formatted(channel, channel.replace("temperature", "temp")))
            .collect(Collectors.joining(", "));
    String text =
        """
        period = '200ms'
        window = 4
        heartbeat = '4s'
        limits = 'temperature<2'
        radios.lan = { profile = 'tcp', host = '127.0.0.1', port = %d }
        http.port = %d
        nodes.shed = { zone = 'yard', sensors = [%s] }
        """
            .formatted(radioPort, httpPort, sensors);
    Path config = folder.resolve("config");
    Provision.run(
        SiteReader.read(Files.writeString(folder.resolve("site.toml"), text)), config, List.of());
    return config;
  }
}
