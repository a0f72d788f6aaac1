package org.motewatch.gateway.web;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.motewatch.gateway.StoredSite.AWKWARD;
import static org.motewatch.protocol.time.Micros.NEVER;

import java.io.IOException;
import java.net.ConnectException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.URLEncoder;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.motewatch.gateway.StoredSite;
import org.motewatch.gateway.core.fuzzy.Acts;
import org.motewatch.gateway.core.news.Finding;
import org.motewatch.gateway.core.news.Kind;
import org.motewatch.gateway.core.news.News;
import org.motewatch.gateway.core.news.Verdict;
import org.motewatch.gateway.store.Database;
import org.motewatch.gateway.views.IncidentState;
import org.motewatch.profiles.port.Daemons;
import org.motewatch.profiles.port.Ports;
import org.motewatch.profiles.port.Trouble;
import org.motewatch.protocol.seal.Secret;

@Timeout(60)
class WebServerTest implements Gateway {
  private static final Secret TOKEN = Secret.random(new Random(1));
  private static final String BEARER = "Authorization: Bearer " + TOKEN.reveal();

  @TempDir Path folder;
  private final Trouble trouble = new Trouble("dashboard");
  private final List<Long> accepted = new CopyOnWriteArrayList<>();
  private volatile Optional<String> illness = Optional.empty();
  private StoredSite site;
  private Thread server;
  private int port;

  @BeforeEach
  void fill() throws IOException {
    site = new StoredSite(folder);
    site.stand(AWKWARD, "temperature", 20);
    site.publish(
        StoredSite.incident(1, Verdict.EVENT, Kind.LIMIT, AWKWARD, 0, NEVER),
        new News.Incident(
            2,
            0,
            new Finding(
                Verdict.FAULT,
                Kind.OFFSET,
                List.of("a"),
                List.of("temperature"),
                0,
                NEVER,
                1,
                "it jumped.",
                new Acts(0, 0.5, 0))));
    port = Ports.free(0);
  }

  @AfterEach
  void stop() throws InterruptedException {
    server.interrupt();
    server.join();
    site.close();
  }

  @Test
  void theApiAnswersActsAndNamesMistakes() throws Exception {
    serve("");
    String name = URLEncoder.encode(AWKWARD, UTF_8);

    assertThat(ask("GET /api/nodes/" + name))
        .contains(" 200 ", "\"state\":\"event\"", "\"quality\":1");
    assertThat(ask("GET /api/series?channel=temperature&node=" + name))
        .contains("\"ranges\":[[0,0,19.5,20.5,0,1]]");
    assertThat(ask("GET /api/incidents?verdict=fault&open=true"))
        .contains("it jumped.")
        .doesNotContain("limit");
    assertThat(ask("GET /api/incidents/2")).contains("inferior\",\"strength\":1}]");
    assertThat(ask("GET /api/incidents/1")).contains("\"acts\":null,\"rules\":[]");
    assertThat(ask("POST /api/incidents/1/acknowledge"))
        .contains("\"acknowledged\":\"1970-01-01T00:00:00Z\"");
    assertThat(ask("POST /api/incidents/1/accept")).contains(" 409 ");
    assertThat(ask("POST /api/incidents/2/accept")).contains(" 200 ");
    assertThat(accepted).containsExactly(2L);
    assertThat(ask("GET /metrics"))
        .contains(
            "motewatch_channel_value{channel=\"temperature\",node=\"=<b>\\\"a/+#\\\\温\",unit=\"C\"} 20.0");

    assertThat(ask("GET /api/incidents/2/accept")).contains(" 405 ");
    assertThat(ask("GET /api/incidents?verdit=fault")).contains(" 400 ", "no parameter 'verdit'");
    assertThat(ask("GET /api/incidents?from=yesterday")).contains(" 400 ", "is not like");
    assertThat(ask("GET /api/incidents?limit=-1")).contains(" 400 ");
    assertThat(ask("GET /api/incidents?node=%zz")).contains(" 400 ");
    assertThat(ask("GET /api/incidents/99999999999999999999")).contains(" 404 ");
    assertThat(ask("GET /api/nodes/nobody")).contains(" 404 ", "no node 'nobody'");
    assertThat(ask("GET /nothing")).contains(" 404 ", "\"error\"");

    assertThat(ask("GET /healthz")).contains(" 200 ");
    illness = Optional.of("the database cannot be written");
    assertThat(ask("GET /healthz")).contains(" 503 ", "cannot be written");
  }

  @Test
  void onLoopbackAnotherPageCanNeitherReadNorAct() throws Exception {
    serve("");

    for (String request :
        List.of("GET /api/site", "GET /metrics", "POST /api/incidents/1/acknowledge")) {
      assertThat(ask(request, "Origin: http://other.example")).contains(" 403 ");
      assertThat(ask(request, "Origin: http://localhost:1")).contains(" 403 ");
      assertThat(ask(request, "Origin: null")).contains(" 403 ");
      assertThat(ask(request, "Sec-Fetch-Site: same-site")).contains(" 403 ");
      assertThat(ask(request, "Host: 127.0.0.1.other.example"))
          .as("a name that points here")
          .contains(" 401 ");
      assertThat(ask(request, "X-Forwarded-For: 192.0.2.1")).as("a proxy").contains(" 401 ");
    }
    assertThat(site.history.incident(1).orElseThrow().acknowledged()).isEqualTo(NEVER);
    assertThat(ask("GET /api/site"))
        .contains(" 200 ", "frame-ancestors 'none'")
        .doesNotContainIgnoringCase("Access-Control");
  }

  @Test
  void anyOtherAddressNeedsTheTokenForAllButTheEmptyPage() throws Exception {
    assertThat(new WebConfig("0.0.0.0", port, "", TOKEN).isPrivate()).isFalse();
    serve("https://barn.example/");

    for (String request :
        List.of(
            "GET /api/site", "GET /metrics", "GET /healthz", "POST /api/incidents/1/acknowledge")) {
      assertThat(ask(request)).contains(" 401 ");
      assertThat(ask(request, "Authorization: Bearer " + "0".repeat(32))).contains(" 401 ");
      assertThat(ask(request, BEARER, "Host: barn.example"))
          .contains(" 200 ")
          .doesNotContain(TOKEN.reveal());
    }
    assertThat(ask("GET /")).contains(" 200 ").doesNotContain(TOKEN.reveal(), "barn");
  }

  @Test
  void aPortThatIsTakenIsReportedAndTriedAgain() throws Exception {
    try (ServerSocket taken = new ServerSocket(port, 1, InetAddress.getLoopbackAddress())) {
      launch("");
      while (trouble.problem().isEmpty()) {
        Thread.sleep(10);
      }
      assertThat(trouble.problem()).contains("port " + taken.getLocalPort());
    }
    awaitAnswer();
    assertThat(ask("GET /api/site")).contains(" 200 ");
  }

  @Override
  public long now() {
    return site.now;
  }

  @Override
  public Optional<String> illness() {
    return illness;
  }

  @Override
  public CompletableFuture<Void> acceptNewNormal(IncidentState incident) {
    accepted.add(incident.id());
    return CompletableFuture.completedFuture(null);
  }

  private void serve(String publicUrl) throws Exception {
    launch(publicUrl);
    awaitAnswer();
  }

  private void launch(String publicUrl) {
    server =
        Daemons.thread(
            "web",
            () -> {
              try (Database db = Database.open(site.file)) {
                new WebServer(
                        new WebConfig("127.0.0.1", port, publicUrl, TOKEN),
                        db,
                        site.historyOn(db),
                        this)
                    .run(trouble);
              }
            });
    server.start();
  }

  private void awaitAnswer() throws Exception {
    while (true) {
      try {
        ask("GET /");
        return;
      } catch (ConnectException notYet) {
        Thread.sleep(20);
      }
    }
  }

  /** By hand, since a client library would not send such headers. */
  private String ask(String request, String... headers) throws IOException {
    String given = Stream.of(headers).map(header -> header + "\r\n").collect(Collectors.joining());
    try (Socket socket = new Socket(InetAddress.getLoopbackAddress(), port)) {
      socket
          .getOutputStream()
          .write(
              (request
                      + " HTTP/1.1\r\nConnection: close\r\n"
                      + (given.contains("Host:") ? "" : "Host: localhost:" + port + "\r\n")
                      + given
                      + "\r\n")
                  .getBytes(UTF_8));
      return new String(socket.getInputStream().readAllBytes(), UTF_8);
    }
  }
}
