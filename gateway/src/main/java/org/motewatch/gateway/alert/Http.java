package org.motewatch.gateway.alert;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.net.ConnectException;
import java.net.URI;
import java.net.URISyntaxException;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.DateTimeException;
import java.time.Duration;
import java.time.Instant;
import java.time.format.DateTimeFormatter;
import java.util.Base64;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import javax.net.ssl.SSLException;
import org.motewatch.profiles.InputException;

/** Requests to the owner's addresses. No message names an address, since that is often a secret. */
public final class Http {
  private static final Duration PATIENCE = Duration.ofSeconds(15);

  /** These refuse the one message, and another may well be taken. */
  private static final Set<Integer> BAD_MESSAGE = Set.of(400, 413, 415, 422);

  private static final int TOO_MANY_REQUESTS = 429;

  private final HttpClient client =
      HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).connectTimeout(PATIENCE).build();

  public static URI address(String text) {
    try {
      URI url = new URI(text);
      if (url.getHost() != null
          && url.getPort() <= 0xFFFF
          && List.of("http", "https").contains(String.valueOf(url.getScheme()))) {
        return url;
      }
      throw new URISyntaxException(text, "not HTTP");
    } catch (URISyntaxException e) {
      throw new InputException(
          "the address must be like https://host/path, with no spaces, and no _ in the host");
    }
  }

  /** Returns the name, unless a request cannot have such a header. */
  public static String checkedHeader(String name) {
    try {
      HttpRequest.newBuilder().header(name, "value");
      return name;
    } catch (IllegalArgumentException e) {
      throw new InputException("'" + name + "' is not a header that can be set");
    }
  }

  /** A user and password in the address become basic authentication. */
  static HttpRequest.Builder request(URI url) {
    HttpRequest.Builder request = HttpRequest.newBuilder(url).header("User-Agent", "Motewatch");
    if (url.getUserInfo() != null) {
      request.header(
          "Authorization",
          "Basic " + Base64.getEncoder().encodeToString(url.getUserInfo().getBytes(UTF_8)));
    }
    return request;
  }

  public void send(HttpRequest request) throws IOException, InterruptedException {
    // A request's own timeout would not cover an answer that never ends.
    CompletableFuture<HttpResponse<Void>> answer =
        client.sendAsync(request, HttpResponse.BodyHandlers.discarding());
    try {
      check(answer.get(PATIENCE.toSeconds(), TimeUnit.SECONDS));
    } catch (TimeoutException e) {
      throw new IOException("it does not answer", e);
    } catch (ExecutionException e) {
      Throwable cause = e.getCause();
      throw new IOException(
          cause instanceof SSLException
              ? "TLS fails; is its certificate trusted, and for this name?"
              : cause instanceof ConnectException
                  ? "it cannot be reached"
                  : "the connection breaks off",
          e);
    } finally {
      answer.cancel(true);
    }
  }

  private static void check(HttpResponse<Void> answer) throws IOException {
    int status = answer.statusCode();
    String why = "it answers with status " + status;
    if (status == TOO_MANY_REQUESTS) {
      throw new Sender.TooManyException(
          why + ", too many messages",
          answer.headers().firstValue("Retry-After").map(Http::pause).orElse(0L));
    } else if (BAD_MESSAGE.contains(status)) {
      throw new Sender.BadMessageException(why + "; check its body and headers");
    } else if (status / 100 != 2) {
      throw new IOException(
          why + (status / 100 == 3 ? ", a redirect; give the final address" : ""));
    }
  }

  /** Retry-After holds seconds or a date (RFC 9110, 10.2.3). Anything else asks for no pause. */
  private static long pause(String retryAfter) {
    try {
      return TimeUnit.SECONDS.toMicros(
          retryAfter.matches("\\d{1,18}")
              ? Long.parseLong(retryAfter)
              : Duration.between(
                      Instant.now(),
                      Instant.from(DateTimeFormatter.RFC_1123_DATE_TIME.parse(retryAfter)))
                  .toSeconds());
    } catch (DateTimeException e) {
      return 0;
    }
  }
}
