package org.motewatch.gateway.alert;

import java.net.URI;
import java.net.http.HttpRequest;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Pattern;
import org.motewatch.profiles.Section;

/**
 * Where alerts are posted, and in what form. Its address and headers are secrets.
 *
 * @param headers whose values are templates, like {@code body}
 * @param body empty for the alert's own JSON, or for its message if {@code isNtfy}
 */
public record Webhook(
    String name,
    URI url,
    boolean isNtfy,
    Map<String, String> headers,
    String body,
    Route route,
    int dailyLimit)
    implements Outlet {
  private static final String CONTENT_TYPE = "Content-Type";
  private static final Pattern LOOKS_LIKE_JSON =
      Pattern.compile("\\s*(\\[|\\{\\s*\").*", Pattern.DOTALL);

  /** Those on ntfy's free service share its limit, unless they are given one. */
  public static List<Webhook> allOf(List<Section> sections) {
    List<Map.Entry<Section, URI>> all =
        sections.stream().map(keys -> Map.entry(keys, Http.address(keys.text("url")))).toList();
    int free = (int) all.stream().map(Map.Entry::getValue).filter(Ntfy::isFreeService).count();
    return all.stream()
        .map(
            one ->
                of(
                    one.getKey(),
                    one.getValue(),
                    Ntfy.isFreeService(one.getValue())
                        ? Math.max(1, Ntfy.FREE_MESSAGES_A_DAY / free)
                        : 0))
        .toList();
  }

  private static Webhook of(Section keys, URI url, int usualLimit) {
    Map<String, String> headers = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    headers.putAll(keys.take("header"));
    String body = keys.text("body", "");
    Webhook webhook =
        new Webhook(
            "webhook " + keys.text("name"),
            url,
            keys.flag("ntfy", body.isEmpty() && Ntfy.isNamedIn(url)),
            headers,
            body,
            Route.of(keys),
            keys.whole("daily-limit", usualLimit, 0, Integer.MAX_VALUE));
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
    return alerts -> http.send(request(alerts.get(0)));
  }

  private HttpRequest request(Sender.Alert alert) {
    Template fields = new Template(alert.json());
    boolean isJson = body.isEmpty() ? !isNtfy : LOOKS_LIKE_JSON.matcher(body).matches();
    String type =
        headers.getOrDefault(
            CONTENT_TYPE, isJson ? "application/json" : "text/plain; charset=utf-8");
    HttpRequest.Builder request =
        Http.request(url).header(CONTENT_TYPE, type).header("Idempotency-Key", alert.key());
    ntfyHeaders(fields)
        .forEach(
            (header, value) -> {
              // The owner's Title would lose against X-Title.
              if (!value.isEmpty() && !headers.containsKey(header.substring("X-".length()))) {
                request.header(header, value);
              }
            });
    headers.forEach((header, value) -> request.setHeader(header, fields.header(value)));
    String content =
        !body.isEmpty() ? fields.body(body, type) : isNtfy ? Ntfy.message(fields) : alert.json();
    return request.POST(HttpRequest.BodyPublishers.ofString(content)).build();
  }

  /** Any address may be an ntfy server's, unless the owner has shaped the request for another. */
  private Map<String, String> ntfyHeaders(Template fields) {
    if (isNtfy) {
      return Ntfy.headers(fields);
    }
    return body.isEmpty() && headers.keySet().stream().allMatch("Authorization"::equalsIgnoreCase)
        ? Ntfy.headersBesideJson(fields)
        : Map.of();
  }

  @Override
  public String toString() {
    return name;
  }
}
