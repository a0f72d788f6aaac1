package org.motewatch.gateway.alert;

import java.net.URI;
import java.net.http.HttpRequest;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Pattern;
import org.motewatch.profiles.Section;

/**
 * Where alerts are posted, and in what form. Its address and headers are secrets.
 *
 * @param headers whose values are templates, like {@code body}
 * @param body empty for the alert's own JSON
 */
public record Webhook(
    String name, URI url, Map<String, String> headers, String body, Route route, int dailyLimit)
    implements Outlet {
  private static final String CONTENT_TYPE = "Content-Type";
  private static final Pattern LOOKS_LIKE_JSON =
      Pattern.compile("\\s*(\\[|\\{\\s*\").*", Pattern.DOTALL);

  public static Webhook of(Section keys) {
    Map<String, String> headers = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    headers.putAll(keys.take("header"));
    Webhook webhook =
        new Webhook(
            "webhook " + keys.text("name"),
            Http.address(keys.text("url")),
            headers,
            keys.text("body", ""),
            Route.of(keys),
            keys.whole("daily-limit", 0, 0, Integer.MAX_VALUE));
    keys.expectNoMore();
    return webhook;
  }

  @Override
  public String address() {
    return url.getHost() + ":" + url.getPort() + url.getRawPath() + "?" + url.getRawQuery();
  }

  @Override
  public Sender sender() {
    Http http = new Http();
    return alerts -> http.send(request(alerts.get(0).json(), alerts.get(0).key()));
  }

  private HttpRequest request(String alert, String key) {
    Template fields = new Template(alert);
    String type =
        headers.getOrDefault(
            CONTENT_TYPE,
            body.isEmpty() || LOOKS_LIKE_JSON.matcher(body).matches()
                ? "application/json"
                : "text/plain; charset=utf-8");
    HttpRequest.Builder request =
        Http.request(url).header(CONTENT_TYPE, type).header("Idempotency-Key", key);
    headers.forEach((header, value) -> request.setHeader(header, fields.header(value)));
    return request
        .POST(HttpRequest.BodyPublishers.ofString(body.isEmpty() ? alert : fields.body(body, type)))
        .build();
  }

  @Override
  public String toString() {
    return name;
  }
}
