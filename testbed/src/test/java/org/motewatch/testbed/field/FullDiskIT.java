package org.motewatch.testbed.field;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.motewatch.profiles.port.Ports;
import org.motewatch.profiles.station.StateFolder;
import org.motewatch.site.file.SiteReader;
import org.motewatch.site.provision.Provision;

/**
 * A real gateway and agent that keep their state on one small file system, as they do under {@code
 * watch}. It is mounted in a namespace of the test's own, which takes no privilege.
 */
@Timeout(180)
class FullDiskIT {
  @TempDir Path folder;
  @AutoClose private final Kept kept = new Kept();
  private final List<String> alerts = new CopyOnWriteArrayList<>();
  private Path config;
  private Path disk;
  private Path gatewayFile;
  private Program namespace;

  @BeforeEach
  void provisionOnASmallDisk() throws Exception {
    config = folder.resolve("config");
    gatewayFile = Provision.gatewayFile(config);
    disk = Files.createDirectory(folder.resolve("disk"));
    read(20);
    HttpServer phone =
        HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    phone.createContext(
        "/",
        request -> {
          alerts.add(new String(request.getRequestBody().readAllBytes(), UTF_8));
          request.sendResponseHeaders(204, -1);
          request.close();
        });
    phone.start();
    kept.add(() -> phone.stop(0));
    String site =
        """
        period = '200ms'
        heartbeat = '2s'
        window = 4
        limits = ['temperature<2', 'temperature>30']
        http.port = %d
        alerts.repeat = '1h'
        gateway.state = '../disk/gateway.state'
        radios.lan = { profile = 'tcp', host = '127.0.0.1', port = %d }
        webhooks.phone = { url = 'http://127.0.0.1:%d/', body = '{{event}} {{message}}' }
        nodes.a = { state = '../../disk/a', sensors = [{ type = 'hwmon', channel = 'temperature', path = '../../temp1' }] }
        """
            .formatted(Ports.free(0), Ports.free(0), phone.getAddress().getPort());
    Provision.run(
        SiteReader.read(Files.writeString(folder.resolve("site.toml"), site)), config, List.of());
    String mount = "mount -t tmpfs -o size=16m none \"$0\" && echo mounted && exec sleep 600";
    namespace = kept.add(new Program("unshare", "-Urm", "sh", "-c", mount, disk)).said("mounted");
  }

  @Test
  void alarmsAndTheTroubleGoOutAlsoAfterARestartAndAllIsStoredOnceThereIsRoom() throws Exception {
    Program gateway = startGateway();
    Program agent = startAgent();

    fillTheDisk();
    gateway.said("the disk is full; nothing is acknowledged");
    // The outbox would take minutes to fill the block that it has.
    agent.setDiskFull(true);
    agent.said("but for alarms");
    read(1);
    awaitAlerts(1, "start .*below.*");
    read(35);
    awaitAlerts(1, "start .*above.*");
    assertThat(count("trouble .*the disk is full.*")).isEqualTo(1);
    assertCommandsWork();
    assertThat(count("start .*")).isEqualTo(2);

    assertThat(gateway.terminate()).isZero();
    fillTheDisk();
    gateway = startGateway().said("the disk is full");
    awaitAlerts(2, "start .*above.*");

    output("rm", disk.resolve("filler"));
    agent.setDiskFull(false);
    gateway.said("database: works again");
    Await.until("the frost has ended", () -> count("(past|end) .*below.*") > 0);
    awaitAlerts(3, "start [^\n]*above.*");
    assertThat(agent.said("outbox: works again").terminate()).isZero();
    assertThat(command("status")).doesNotContain("the disk is full");
    assertThat(gateway.terminate()).isZero();
    assertThat(gateway.lines()).noneMatch(line -> line.contains("Exception"));
    output("cp", "-r", disk.resolve("gateway.state"), config);
    Inspector database = new Inspector(config);
    assertThat(database.assertEveryRecordIsStoredOnce()).isEqualTo(1);
    assertThat(
            database.rows("SELECT stage FROM incidents WHERE kind = 'limit' ORDER BY start_time"))
        .containsExactly("ended", "open");
  }

  @Test
  void aGatewayStartsOnAFullDiskEvenWithNoCopyOfSqlite() throws Exception {
    Program gateway = startGateway();
    startAgent();
    assertThat(gateway.terminate()).isZero();
    output("rm", disk.resolve("gateway.state/native/libsqlitejdbc.so"));
    fillTheDisk();
    assertThat(command("status")).contains("NOT RUNNING", "temperature 20");

    gateway = startGateway().said("the disk is full");
    read(1);
    awaitAlerts(1, "start .*below.*");
    assertCommandsWork();

    output("rm", disk.resolve("filler"));
    gateway.said("database: works again");
    Await.until("the alarm is shown", () -> command("incidents").contains("below"));
  }

  private Program startGateway() throws Exception {
    return inside("../motewatch", "gateway", gatewayFile).said("has started");
  }

  private Program startAgent() throws Exception {
    Program agent =
        inside("../motewatch-agent", "run", Provision.nodeFile(config, "a"))
            .said("has the gateway's time");
    Await.until("a reading is stored", () -> command("status").contains("temperature 20"));
    Await.until("its window is judged", () -> command("export").contains("temperature"));
    return agent;
  }

  private void fillTheDisk() throws Exception {
    inside("sh", "-c", "cat /dev/zero >> \"$0\"", disk.resolve("filler")).said("No space left");
  }

  private void assertCommandsWork() throws Exception {
    assertThat(command("status")).contains("the disk is full");
    assertThat(command("incidents")).contains("no such incidents");
    assertThat(command("export")).contains("temperature");
  }

  private void awaitAlerts(int count, String pattern) throws Exception {
    Await.until("there are " + count + " of " + pattern, () -> count(pattern) >= count);
    assertThat(count(pattern)).as("in %s", alerts).isEqualTo(count);
  }

  private long count(String pattern) {
    return alerts.stream().filter(alert -> alert.matches("(?s)" + pattern)).count();
  }

  private String command(String name) throws Exception {
    return output("../motewatch", name, gatewayFile);
  }

  private String output(Object... words) throws Exception {
    Program program = inside(words);
    int status = program.exitStatus();
    assertThat(status).as("after %s", program.lines()).isZero();
    return String.join("\n", program.lines());
  }

  private Program inside(Object... words) throws IOException {
    Stream<Object> enter =
        Stream.of(
            "nsenter",
            "-t",
            namespace.pid(),
            "-U",
            "-m",
            "--preserve-credentials",
            "--wd=" + Path.of("").toAbsolutePath());
    return kept.add(new Program(Stream.concat(enter, Stream.of(words)).toArray()));
  }

  private void read(int degrees) throws IOException {
    StateFolder.replace(folder.resolve("temp1_input"), (degrees * 1000 + "\n").getBytes(UTF_8));
  }
}
