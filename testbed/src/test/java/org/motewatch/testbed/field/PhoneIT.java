package org.motewatch.testbed.field;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.motewatch.gateway.alert.Alerts;
import org.motewatch.gateway.alert.Outlet;
import org.motewatch.gateway.alert.Sender;
import org.motewatch.gateway.daemon.GatewayConfig;
import org.motewatch.gateway.daemon.TestAlert;
import org.motewatch.gateway.views.Json;
import org.motewatch.profiles.port.Ports;
import org.motewatch.site.file.SiteReader;
import org.motewatch.site.provision.Provision;
import org.motewatch.testbed.load.Loopback;

/** Alerts to a real ntfy server and a real mail server, both on the loopback. */
@Timeout(240)
class PhoneIT {
  /** As a name, it would be a header, a template and an encoded word. */
  private static final String AWKWARD = "Kühl\r\nBcc: x@y.z {{.site}} =?UTF-8?B?eA==?=";

  private static final String LOGIN = "username = 'me', password = 'hunter2', ca = 'ca.pem'";

  @TempDir Path folder;
  @AutoClose private final Kept kept = new Kept();
  private int ntfyPort;
  private int starttlsPort;
  private int tlsPort;
  private int plainPort;

  @BeforeEach
  void findPorts() throws IOException {
    ntfyPort = Ports.free(0);
    starttlsPort = Ports.free(0);
    tlsPort = Ports.free(0);
    plainPort = Ports.free(0);
  }

  @Test
  void watchRingsAPhoneWithNoTemplateAndKeepsTheAddressFromOtherUsers() throws Exception {
    startNtfy();
    Mosquitto broker = kept.add(new Mosquitto(folder));
    Path state = folder.resolve("state");
    String options = "--period 200ms --limit temperature>-15 --port " + Ports.free(0);
    Stream<Object> command =
        Stream.of(
            "env",
            "MOTEWATCH_WEBHOOKS=" + topic("hunter2"),
            "../motewatch",
            "watch",
            broker.url,
            "--state",
            state);
    Program watch =
        kept.add(new Program(Stream.concat(command, Stream.of(options.split(" "))).toArray()))
            .said("listening to zigbee2mqtt/#");

    broker.client().publish("zigbee2mqtt/freezer", "{\"temperature\":-5}");
    Predicate<Map<String, Object>> isAlarm =
        push -> "Motewatch: Limit crossed at freezer".equals(push.get("title"));
    Await.until("the phone rings", () -> pushed("hunter2").stream().anyMatch(isAlarm));

    Map<String, Object> push = pushed("hunter2").stream().filter(isAlarm).findFirst().orElseThrow();
    assertThat(push).containsEntry("priority", 5);
    assertThat(push.get("message")).asString().contains("-5").doesNotContain("{");
    assertThat(String.join("\n", watch.lines())).doesNotContain("hunter2");
    assertThat(ProcessHandle.current().children().flatMap(one -> one.info().commandLine().stream()))
        .filteredOn(line -> line.contains(state.toString()))
        .singleElement()
        .asString()
        .doesNotContain("hunter2");
    for (Path file : List.of(state.resolve("site.toml"), Provision.gatewayFile(state))) {
      assertThat(file).content().contains("hunter2");
      assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(file)))
          .isEqualTo("rw-------");
    }
  }

  @Test
  void ntfyShowsAnyNameAsTextTakesALongMessageAndSaysWhenItHasHadEnough() throws Exception {
    startNtfy("--visitor-message-daily-limit", 2);
    List<Outlet> outlets =
        provision(
                "webhooks.plain = { url = '" + topic("plain") + "', ntfy = true }",
                "webhooks.json.url = '" + topic("json") + "'")
            .outlets()
            .alertOutlets();
    for (Outlet outlet : outlets) {
      send(outlet, "温".repeat(3000));
    }

    for (String topic : List.of("plain", "json")) {
      Map<String, Object> push = pushed(topic).get(0);
      assertThat(push)
          .containsEntry("priority", 5)
          .containsEntry("click", "https://barn.example/")
          .doesNotContainKey("attachment");
      assertThat(push.get("title")).asString().contains("Kühl", "{{.site}}", "?UTF-8?B?eA==");
      assertThat(push.get("message")).asString().matches("温{900,}\\.*");
    }
    assertThatThrownBy(() -> send(outlets.get(0), "One too many."))
        .isInstanceOf(Sender.TooManyException.class);
  }

  @Test
  void mailGoesOnlyToATrustedServerAndEachMistakeIsNamed() throws Exception {
    Program server = startMailServer();
    String starttls = "url = 'smtp://127.0.0.1:" + starttlsPort + "', ";
    String tls = "url = 'smtps://127.0.0.1:" + tlsPort + "', ";
    String plain = "url = 'smtp://127.0.0.1:" + plainPort + "', ";
    Map<String, String> mistakes =
        Map.of(
            starttls + LOGIN.replace("hunter2", "hunter3"), "refuses the username or the password",
            starttls + "ca = 'ca.pem'", "check the login",
            starttls + LOGIN.replace(", ca = 'ca.pem'", ""), "TLS fails",
            tls + LOGIN.replace(", ca = 'ca.pem'", ""), "TLS fails",
            starttls.replace("127.0.0.1", "localhost") + LOGIN, "for this name",
            tls.replace("127.0.0.1", "localhost") + LOGIN, "for this name",
            plain + LOGIN, "offers no STARTTLS",
            "url = 'smtp://127.0.0.1:" + ntfyPort + "'", "cannot be reached");
    for (Map.Entry<String, String> mistake : mistakes.entrySet()) {
      assertThat(test(mistake.getKey(), "ann@barn.example").orElseThrow())
          .contains(mistake.getValue())
          .doesNotContain("hunter");
    }
    assertThat(test(tls + LOGIN, "nobody@barn.example"))
        .contains("the server takes no mail for nobody@barn.example");

    assertThat(test(starttls + LOGIN, "ann@barn.example")).isEmpty();
    assertThat(test(tls + LOGIN, "nobody@barn.example, bob@barn.example"))
        .contains("the server takes no mail for nobody@barn.example");
    assertThat(test(plain + "starttls = false", "cy@barn.example")).isEmpty();
    server.said("cy@barn.example");
    assertThat(mails(server))
        .extracting(
            mail -> mail.get("recipients") + " " + mail.get("tls") + " " + mail.get("login"))
        .containsExactly(
            "[ann@barn.example] true true",
            "[bob@barn.example] true true",
            "[cy@barn.example] false false");

    send(mailbox(tls + LOGIN, "di@barn.example").outlets().emails().get(0), "−5 °C\n.\nThe end.");
    server.said("di@barn.example");
    Map<String, Object> mail = mails(server).get(3);
    assertThat(mail)
        .containsEntry(
            "Subject", "Kühl  Bcc: x@y.z {{.site}} = ?UTF-8?B?eA== ?=: Test of Motewatch")
        .containsEntry("text", "−5 °C\r\n.\r\nThe end.\r\n\r\nhttps://barn.example/\r\n")
        .containsEntry("Message-ID", "<key@barn.example>")
        .containsKey("Date")
        .doesNotContainKey("Bcc");
  }

  private static void send(Outlet outlet, String message) throws Exception {
    Map<String, Object> alert =
        Json.parseObject(new Alerts(AWKWARD, "https://barn.example/").test(0));
    alert.put("message", message);
    try (Sender sender = outlet.sender()) {
      sender.send(List.of(new Sender.Alert(Json.text(alert), "key")));
    }
  }

  private Optional<String> test(String keys, String to) throws Exception {
    return TestAlert.send(mailbox(keys, to)).values().iterator().next();
  }

  private GatewayConfig mailbox(String keys, String to) throws IOException {
    return provision("emails.office = { " + keys + ", to = '" + to + "' }");
  }

  private GatewayConfig provision(String... lines) throws IOException {
    String text =
        "radios.lan = { profile = 'tcp', host = '127.0.0.1' }\nnodes.a = {}\n"
            + String.join("\n", lines);
    Path config = folder.resolve("config");
    Provision.run(
        SiteReader.read(Files.writeString(folder.resolve("site.toml"), text)), config, List.of());
    return GatewayConfig.read(Provision.gatewayFile(config));
  }

  private Program startMailServer() throws Exception {
    Certificate certificate = Certificate.makeIn(folder);
    return kept.add(
            new Program(
                "/usr/bin/python3",
                "src/test/resources/mail-server.py",
                certificate.file(),
                certificate.key(),
                starttlsPort,
                tlsPort,
                plainPort))
        .said("listening");
  }

  private static List<Map<String, Object>> mails(Program server) {
    return server.lines().stream()
        .filter(line -> line.startsWith("{"))
        .map(Json::parseObject)
        .toList();
  }

  private void startNtfy(Object... options) throws Exception {
    Path noSettings = Files.createFile(folder.resolve("ntfy.yml"));
    Stream<Object> command =
        Stream.of(
            "ntfy",
            "serve",
            "--config",
            noSettings,
            "--listen-http",
            "127.0.0.1:" + ntfyPort,
            "--visitor-request-limit-burst",
            100_000);
    kept.add(new Program(Stream.concat(command, Stream.of(options)).toArray()));
    Await.until(
        "ntfy answers",
        () -> {
          try {
            return Loopback.get(ntfyPort, "/v1/health").contains("true");
          } catch (IOException notYet) {
            return false;
          }
        });
  }

  private String topic(String name) {
    return "http://127.0.0.1:" + ntfyPort + "/" + name;
  }

  private List<Map<String, Object>> pushed(String topic) throws IOException {
    return Loopback.get(ntfyPort, "/" + topic + "/json?poll=1")
        .lines()
        .map(Json::parseObject)
        .toList();
  }
}
