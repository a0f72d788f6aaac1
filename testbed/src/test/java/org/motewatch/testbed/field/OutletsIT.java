package org.motewatch.testbed.field;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.motewatch.gateway.views.Json;
import org.motewatch.profiles.port.Ports;
import org.motewatch.profiles.station.StateFolder;
import org.motewatch.site.file.SiteReader;
import org.motewatch.site.provision.Provision;
import org.motewatch.testbed.load.Loopback;

/**
 * A real gateway and agents in real time, with Mosquitto, a webhook and the operator's commands.
 */
@Timeout(240)
class OutletsIT {
  private static final String PASSWORD = "hunter2";
  private static final List<String> NODES = List.of("a", "b");

  @TempDir Path folder;
  @AutoClose private final Kept kept = new Kept();
  private final List<String> posts = new CopyOnWriteArrayList<>();
  private final AtomicInteger pings = new AtomicInteger();
  private volatile int hookStatus = 200;
  private Path config;
  private int brokerPort;
  private int httpPort;
  private int hookPort;
  private int radioPort;

  @BeforeEach
  void setUpBrokerAndHook() throws Exception {
    config = folder.resolve("config");
    brokerPort = Ports.free(0);
    httpPort = Ports.free(0);
    radioPort = Ports.free(0);
    HttpServer hook =
        HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    hook.createContext(
        "/",
        exchange -> {
          int status = hookStatus;
          if (exchange.getRequestURI().getPath().endsWith("ping")) {
            pings.incrementAndGet();
          } else if (status == 200) {
            posts.add(new String(exchange.getRequestBody().readAllBytes(), UTF_8));
          }
          exchange.sendResponseHeaders(status, -1);
          exchange.close();
        });
    hook.start();
    kept.add(() -> hook.stop(0));
    hookPort = hook.getAddress().getPort();
    Certificate.makeIn(folder);
    run("mosquitto_passwd", "-b", "-c", folder.resolve("passwords"), "me", PASSWORD);
    Files.writeString(
        folder.resolve("mosquitto.conf"),
        "user %1$s\nlistener %2$d 127.0.0.1\ncertfile %3$s/ca.pem\nkeyfile %3$s/key.pem\npassword_file %3$s/passwords\n"
            .formatted(System.getProperty("user.name"), brokerPort, folder));
    for (String node : NODES) {
      read(node, 20);
    }
  }

  @Test
  void everyIncidentArrivesThroughOutagesOfTheBrokerTheWebhookAndTheGateway() throws Exception {
    provision(NODES, UnaryOperator.identity());
    Program broker = broker();
    Program subscriber = subscriber();
    Program gateway = startAll();
    subscriber.said(
        "zones/hall/temperature {\"zone\":\"hall\",\"channel\":\"temperature\",\"unit\":\"C\",\"value\":20,\"sound\":2");
    read("a", 1);
    subscriber
        .said("barn/alerts {\"format\":1,\"event\":\"start\"")
        .said("barn/alerts {\"format\":1,\"event\":\"repeat\"");
    Await.until("the alarm is repeated", () -> posts.contains("repeat limit a"));
    String alarm =
        new Inspector(config).rows("SELECT id FROM incidents WHERE kind = 'limit'").get(0);
    assertThat(command("alert", "acknowledge", alarm)).contains("Limit crossed at a");

    broker.kill();
    hookStatus = 503;
    read("b", 1);
    gateway.said("event (limit) at b");
    read("a", 20);
    read("b", 20);
    Await.until(
        "both alarms are over",
        () ->
            new Inspector(config)
                    .rows("SELECT id FROM incidents WHERE kind = 'limit' AND told_stage = 'ended'")
                    .size()
                == 2);
    assertThat(command("status"))
        .contains(
            "running",
            "mqtt: the broker",
            "webhook phone: it answers with status 503",
            "alerts for mqtt");
    gateway.kill();
    assertThat(command("status")).contains("NOT RUNNING");
    broker();
    hookStatus = 200;
    Program returning = subscriber();
    Program restarted = kept.add(Program.gateway(config)).said("has started");

    Await.until(
        "the queue is empty",
        () -> new Inspector(config).rows("SELECT id FROM deliveries").isEmpty());
    assertThat(
            posts.stream().filter(post -> post.contains(" limit ") && !post.startsWith("repeat")))
        .containsExactlyInAnyOrder("start limit a", "start limit b", "end limit a", "end limit b");
    Program late = subscriber();
    for (String id :
        new Inspector(config)
            .rows("SELECT id FROM incidents WHERE NOT withdrawn AND kind != 'silent'")) {
      Await.until(
          "incident " + id + " has come",
          () ->
              Stream.concat(subscriber.lines().stream(), returning.lines().stream())
                  .anyMatch(
                      line ->
                          line.startsWith("motewatch/barn/alerts")
                              && line.contains("{\"id\":" + id + ",")));
    }
    late.said("motewatch/barn/incidents/" + alarm + " {\"id\":" + alarm + ",\"state\":\"ended\"");
    assertThat(posts).noneMatch(post -> post.contains("silent"));
    assertThat(pings).hasPositiveValue();
    assertThat(gateway.lines() + " " + restarted.lines() + returning.lines())
        .doesNotContain(PASSWORD);
  }

  @Test
  void aDeadSiteIsUnhealthyAndAFailingWebhookIsToldToTheBroker() throws Exception {
    // The dead-man address would fail too, and might be told in the same alert.
    provision(List.of("a"), text -> text.replaceAll(", dead_man\\w* = '[^']*'", ""));
    broker();
    Program subscriber = subscriber();
    kept.add(Program.gateway(config)).said("the dashboard is at");
    Program agent = kept.add(Program.agent(config, "a"));
    Await.until("a is read", () -> Loopback.get(httpPort, "/api/nodes/a").contains("\"value\":20"));
    Await.until("it is well", () -> Loopback.get(httpPort, "/metrics").contains("healthy 1"));

    hookStatus = 503;
    subscriber.lines().clear();
    agent.kill();
    Await.until("it is ill", () -> Loopback.get(httpPort, "/metrics").contains("healthy 0"));
    subscriber.said("\"title\":\"Trouble: webhook phone\"");
    subscriber.said("Still: Silence at a");
    assertThat(command("status")).contains("Trouble", "webhook phone: it answers with status 503");

    hookStatus = 200;
    subscriber.said("Trouble over: webhook phone");
    Await.until("the webhook has the silence", () -> posts.contains("start silent a"));
  }

  @Test
  void homeAssistantFindsEachNodeAgainAfterItsStartAndLosesOneThatIsRemoved() throws Exception {
    provision(NODES, UnaryOperator.identity());
    broker();
    Program gateway = startAll();
    Program assistant =
        subscriber()
            .said("nodes/a/availability online")
            .said("nodes/b/channels/temperature")
            .said("\"unit_of_measurement\":\"°C\"");
    Thread.sleep(1000);
    assistant.lines().clear();

    run(client("mosquitto_pub", "-t", "homeassistant/status", "-m", "online"));
    assistant.said("motewatch/barn/availability online");
    assertThat(String.join("\n", assistant.lines()))
        .containsSubsequence("_1/config {", "_2/config {", "nodes/a/channels/temperature {");

    gateway.kill();
    assistant.said("motewatch/barn/availability offline");
    provision(List.of("a"), UnaryOperator.identity());
    gateway = kept.add(Program.gateway(config));
    assistant.said("_2/config (null)").said("nodes/b/channels/temperature (null)");
    assertThat(gateway.terminate()).isZero();
    assertThat(String.join("\n", subscriber().said("motewatch/barn/availability offline").lines()))
        .doesNotContain("nodes/b/");
  }

  @Test
  void theCommandsWorkBesideARunningGatewayAndPromtoolAcceptsTheMetrics() throws Exception {
    provision(NODES, UnaryOperator.identity());
    Program gateway = startAll().said("the dashboard is at");
    Await.until("a is read", () -> Loopback.get(httpPort, "/api/nodes/a").contains("\"value\":20"));
    read("a", 900);
    gateway.said("fault (range) at a");

    Path metrics = Files.writeString(folder.resolve("metrics"), Loopback.get(httpPort, "/metrics"));
    assertThat(metrics).content().contains("motewatch_open_incidents{verdict=\"fault\"} 1");
    assertThat(run("sh", "-c", "promtool check metrics < \"$0\"", metrics)).isEmpty();
    assertThat(Json.parseObject(command("status", "--json")))
        .containsEntry("mode", "running")
        .containsEntry("name", "barn");
    assertThat(
            run(
                "env",
                "JAVA_OPTS=-Xlog:class+load",
                "../motewatch",
                "status",
                Provision.gatewayFile(config)))
        .contains("org.sqlite.")
        .doesNotContain("io.netty.", "io.vertx.", "org.eclipse.paho.");
    assertThat(command("incidents", "--open", "--node", "a"))
        .contains("fault: Impossible readings at a");
    assertThat(command("incidents", "--json", "--verdict", "fault")).contains("\"kind\":\"range\"");
    assertThat(command("export"))
        .contains(",a,temperature,900,", ",fault,range,", ",b,temperature,20,");
    assertThat(command("export", "--clean"))
        .contains(",a,temperature,20,20,20,exact,")
        .doesNotContain(",900,")
        .doesNotContainPattern("temperature,[^,]+,[^,]+,[^,]+,(assumed|confirmed)");

    Path backup = folder.resolve("backup.db");
    command("backup", "--out", backup);
    assertThat(new String(Files.readAllBytes(backup), UTF_8))
        .doesNotContain(PASSWORD, Files.readString(Provision.tokenFile(config)).strip());
    gateway.kill();
    Files.move(config.resolve("gateway.state"), folder.resolve("lost"));
    Files.copy(
        backup, Files.createDirectory(config.resolve("gateway.state")).resolve("gateway.db"));
    gateway = kept.add(Program.gateway(config)).said("has started");
    read("a", 20);
    gateway.said(" ended at");
  }

  @Test
  void aTestAlertSaysWhichOutletsWorkAndNoUntrustedBrokerGetsThePassword() throws Exception {
    broker();
    Program subscriber = subscriber();
    provision(NODES, UnaryOperator.identity());
    command("alert", "test");
    subscriber.said("This is a test");
    assertThat(posts).containsExactly("test limit test");

    Map<String, UnaryOperator<String>> mistakes =
        Map.of(
            "refuses the username", site -> site.replace("password = '", "password = 'x"),
            "TLS fails", site -> site.replace(", ca = 'ca.pem'", ""),
            "for this name", site -> site.replace("mqtts://127.0.0.1", "mqtts://localhost"));
    for (Map.Entry<String, UnaryOperator<String>> mistake : mistakes.entrySet()) {
      provision(NODES, mistake.getValue());
      Program test =
          kept.add(new Program("../motewatch", "alert", "test", Provision.gatewayFile(config)));
      assertThat(test.said(mistake.getKey()).exitStatus()).isEqualTo(1);
      assertThat(test.lines()).hasSize(2);
    }
  }

  /** All at once, or on a busy machine the last agent would be silent before it has started. */
  private Program startAll() throws Exception {
    Program gateway = kept.add(Program.gateway(config));
    List<Program> agents = new ArrayList<>();
    for (String node : NODES) {
      agents.add(kept.add(Program.agent(config, node)));
    }
    for (Program agent : agents) {
      agent.said("has the gateway's time");
    }
    return gateway.said("has started");
  }

  private Program broker() throws Exception {
    return kept.add(new Program("/usr/sbin/mosquitto", "-c", folder.resolve("mosquitto.conf")))
        .said(" running");
  }

  private Program subscriber() throws Exception {
    run(client("mosquitto_pub", "-r", "-t", "subscribed", "-m", "yes"));
    return kept.add(new Program(client("mosquitto_sub", "-v", "-q", "1", "-t", "#")))
        .said("subscribed yes");
  }

  private Object[] client(Object... words) {
    return Stream.concat(
            Stream.of(words),
            Stream.of(
                "-h",
                "127.0.0.1",
                "-p",
                brokerPort,
                "--cafile",
                folder.resolve("ca.pem"),
                "-u",
                "me",
                "-P",
                PASSWORD))
        .toArray();
  }

  private String command(Object... words) throws Exception {
    return run(
        Stream.concat(
                Stream.concat(Stream.of("../motewatch"), Stream.of(words)),
                Stream.of(Provision.gatewayFile(config)))
            .toArray());
  }

  private static String run(Object... words) throws Exception {
    try (Program program = new Program(words)) {
      assertThat(program.exitStatus()).as("%s", program.lines()).isZero();
      return String.join("\n", program.lines());
    }
  }

  private void read(String node, int degrees) throws IOException {
    StateFolder.replace(
        Files.createDirectories(folder.resolve(node)).resolve("temp1_input"),
        (degrees * 1000 + "\n").getBytes(UTF_8));
  }

  private void provision(List<String> nodes, UnaryOperator<String> edit) throws IOException {
    StringBuilder text =
        new StringBuilder(
            """
            name = 'barn'
            period = '200ms'
            window = 4
            heartbeat = '4s'
            limits = 'temperature<2'
            radios.lan = { profile = 'tcp', host = '127.0.0.1', port = %d }
            http.port = %d
            mqtt = { url = 'mqtts://127.0.0.1:%d', ca = 'ca.pem', username = 'me', password = '%4$s' }
            alerts = { repeat = '2s', dead_man = 'http://127.0.0.1:%5$d/%4$s/ping', dead_man_every = '1s' }
            webhooks.phone = { url = 'http://127.0.0.1:%5$d/%4$s', body = '{{event}} {{kind}} {{nodes}}' }
            """
                .formatted(radioPort, httpPort, brokerPort, PASSWORD, hookPort));
    for (String node : nodes) {
      text.append(
          "nodes.%1$s = { zone = 'hall', sensors = [{ type = 'hwmon', channel = 'temperature', path = '../../%1$s/temp1' }] }\n"
              .formatted(node));
    }
    Provision.run(
        SiteReader.read(
            Files.writeString(folder.resolve("site.toml"), edit.apply(text.toString()))),
        config,
        List.of());
  }
}
