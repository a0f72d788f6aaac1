package org.motewatch.gateway.alert;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.motewatch.protocol.time.Micros.NEVER;

import com.sun.net.httpserver.Headers;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URLDecoder;
import java.nio.file.Path;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.motewatch.gateway.StoredSite;
import org.motewatch.gateway.core.news.Kind;
import org.motewatch.gateway.core.news.Verdict;
import org.motewatch.gateway.store.Database;
import org.motewatch.gateway.store.Deliveries;
import org.motewatch.gateway.store.OutletBook;
import org.motewatch.gateway.views.IncidentState;
import org.motewatch.gateway.views.Json;
import org.motewatch.profiles.port.Daemons;
import org.motewatch.profiles.port.Trouble;

@Timeout(60)
class WebhookTest {
  private static final String TITLE =
      "Limit crossed at " + StoredSite.AWKWARD + "\r\nX-Injected: $1{{site}}";
  private static final String ALERT =
      new Alerts("barn", "https://barn.example/")
          .of(
              Event.START,
              IncidentState.of(
                  StoredSite.incident(7, Verdict.EVENT, Kind.LIMIT, TITLE.substring(17), 0, NEVER)),
              true,
              List.of(),
              0);

  private record Post(Headers headers, String body) {}

  @TempDir Path folder;
  private final BlockingQueue<Post> posts = new LinkedBlockingQueue<>();
  private final BlockingQueue<Integer> statuses = new LinkedBlockingQueue<>();
  private volatile String retryAfter = "";
  private HttpServer server;

  @BeforeEach
  void listen() throws IOException {
    server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    server.createContext(
        "/",
        exchange -> {
          posts.add(
              new Post(
                  exchange.getRequestHeaders(),
                  new String(exchange.getRequestBody().readAllBytes(), UTF_8)));
          exchange.getResponseHeaders().set("Retry-After", retryAfter);
          exchange.sendResponseHeaders(Objects.requireNonNullElse(statuses.poll(), 204), -1);
          exchange.close();
        });
    server.start();
  }

  @AfterEach
  void stop() {
    server.stop(0);
  }

  @Test
  void aNameStaysTextInEachSortOfBodyAndInAHeader() throws Exception {
    Post json =
        post(
            Map.of("Title", "{{title}}", "Priority", "{{ priority }}"),
            "{\"text\": \"{{title}}\", \"click\": \"{{link}}\"}");
    assertThat(Json.parseObject(json.body()))
        .isEqualTo(Map.of("text", TITLE, "click", "https://barn.example/#/incidents/7"));
    assertThat(json.headers().getFirst("Priority")).isEqualTo("5");
    assertThat(json.headers().containsKey("X-Injected")).isFalse();
    assertThat(
            new String(
                Base64.getDecoder().decode(json.headers().getFirst("Title").split("\\?", -1)[3]),
                UTF_8))
        .isEqualTo(TITLE.replace("\r\n", "  "));
    assertThat(json.headers().getFirst("Authorization")).isEqualTo("Basic bWU6aHVudGVyMg==");

    String form =
        post(Map.of("Content-Type", "application/x-www-form-urlencoded"), "t={{title}}").body();
    assertThat(URLDecoder.decode(form, UTF_8)).isEqualTo("t=" + TITLE);
    assertThat(post(Map.of(), "{{title}}").body()).isEqualTo(TITLE);
    assertThat(post(Map.of(), "").body()).isEqualTo(ALERT);
  }

  @Test
  void anOutageLosesNothingKeepsTheOrderAndARefusedAlertHoldsUpNoOther() throws Exception {
    Webhook webhook = webhook(Map.of(), "");
    Trouble trouble = new Trouble(webhook.name());
    statuses.addAll(List.of(503, 200, 400, 200));
    try (StoredSite site = new StoredSite(folder);
        Database own = Database.open(site.file)) {
      for (int id = 1; id <= 3; id++) {
        new Deliveries(site.db)
            .add(
                webhook.name(),
                new Deliveries.Alert(id, "", "start", Deliveries.Weight.NEW_ALARM, 0, ALERT));
      }
      Thread courier =
          Daemons.thread(
              "courier",
              () ->
                  new Courier(
                          webhook,
                          "site",
                          new Deliveries(own).of(webhook.name()),
                          new Ration(webhook, new OutletBook(own), () -> 0),
                          trouble)
                      .run(new Doorbell()));
      courier.start();
      for (String key : List.of("site-1", "site-1", "site-2", "site-3")) {
        assertThat(posts.take().headers().getFirst("Idempotency-Key")).startsWith(key + "-");
      }
      while (site.history.site().waiting().get(webhook.name()) > 1) {
        Thread.sleep(10);
      }
      courier.interrupt();
      courier.join();

      assertThat(new Deliveries(site.db).of(webhook.name()).next(0, 1).get(0).id()).isEqualTo(2);
      assertThat(trouble.problem()).contains("400").doesNotContain("hunter2", "secret-topic");
    }
  }

  @Test
  void tooManyRequestsAskForThePauseThatTheServerNames() {
    Map<String, Long> pauses = Map.of("120", 120_000_000L, "soon", 0L);
    pauses.forEach(
        (header, pause) -> {
          retryAfter = header;
          statuses.add(429);
          assertThatExceptionOfType(Sender.TooManyException.class)
              .isThrownBy(() -> post(Map.of(), ""))
              .satisfies(refusal -> assertThat(refusal.pause).isEqualTo(pause));
        });

    retryAfter = "Fri, 31 Dec 2100 23:59:59 GMT";
    statuses.add(429);
    assertThatExceptionOfType(Sender.TooManyException.class)
        .isThrownBy(() -> post(Map.of(), ""))
        .satisfies(refusal -> assertThat(refusal.pause).isPositive());
  }

  private Post post(Map<String, String> headers, String body) throws Exception {
    webhook(headers, body).sender().send(List.of(new Sender.Alert(ALERT, "key")));
    return posts.remove();
  }

  private Webhook webhook(Map<String, String> headers, String body) {
    return new Webhook(
        "phone",
        Http.address(
            "http://me:hunter2@127.0.0.1:" + server.getAddress().getPort() + "/secret-topic"),
        false,
        headers,
        body,
        Route.EVERYTHING,
        0);
  }
}
