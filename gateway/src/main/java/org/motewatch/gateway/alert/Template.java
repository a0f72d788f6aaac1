package org.motewatch.gateway.alert;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.io.JsonStringEncoder;
import java.net.URLEncoder;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.motewatch.gateway.views.Json;
import org.motewatch.profiles.InputException;
import org.motewatch.profiles.Lines;

/** Fills {{fields}} from an alert. Whatever a name holds, it stays text where it is put. */
public final class Template {
  private static final Pattern FIELD = Pattern.compile("\\{\\{\\s*(\\w*)\\s*\\}\\}");
  private static final List<String> OF_ALERT =
      List.of("title", "message", "event", "priority", "site", "time", "link", "count");
  private static final List<String> OF_INCIDENT =
      List.of("id", "verdict", "kind", "nodes", "channels", "start", "end", "confidence", "reason");

  private final Map<String, String> values = new HashMap<>();

  Template(String alert) {
    Map<String, Object> outer = Json.parseObject(alert);
    OF_ALERT.forEach(field -> values.put(field, text(outer.get(field))));
    if (outer.get("incident") instanceof Map<?, ?> incident) {
      OF_INCIDENT.forEach(field -> values.put(field, text(incident.get(field))));
    }
  }

  /** Returns the template, unless it names a field that there is not. */
  public static String checked(String template) {
    List<String> fields = Stream.concat(OF_ALERT.stream(), OF_INCIDENT.stream()).toList();
    for (Matcher found = FIELD.matcher(template); found.find(); ) {
      if (!fields.contains(found.group(1))) {
        throw new InputException(
            "there is no field " + found.group() + "; the fields are " + String.join(", ", fields));
      }
    }
    return template;
  }

  String body(String template, String contentType) {
    String type = contentType.toLowerCase(Locale.ROOT);
    if (type.contains("json")) {
      return fill(
          template, value -> new String(JsonStringEncoder.getInstance().quoteAsString(value)));
    } else if (type.contains("x-www-form-urlencoded")) {
      return fill(template, value -> URLEncoder.encode(value, UTF_8));
    } else if (type.contains("xml") || type.contains("html")) {
      return fill(
          template,
          value ->
              value
                  .replace("&", "&amp;")
                  .replace("<", "&lt;")
                  .replace(">", "&gt;")
                  .replace("\"", "&quot;")
                  .replace("'", "&#39;"));
    }
    return fill(template, value -> value);
  }

  /** One line, in which no name can pass for an encoded word of RFC 2047. */
  String line(String template) {
    return Lines.printable(fill(template, value -> value.replace("=?", "= ?")));
  }

  /** What is not ASCII is written as in RFC 2047. */
  String header(String template) {
    String text = line(template);
    return text.chars().allMatch(unit -> unit < 0x80)
        ? text
        : "=?UTF-8?B?" + Base64.getEncoder().encodeToString(text.getBytes(UTF_8)) + "?=";
  }

  private String fill(String template, UnaryOperator<String> escape) {
    return FIELD
        .matcher(template)
        .replaceAll(
            found ->
                Matcher.quoteReplacement(escape.apply(values.getOrDefault(found.group(1), ""))));
  }

  private static String text(@Nullable Object value) {
    return value instanceof List<?> names
        ? names.stream().map(String::valueOf).collect(Collectors.joining(", "))
        : Objects.toString(value, "");
  }
}
