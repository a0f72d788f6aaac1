package org.motewatch.gateway.alert;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.URI;
import java.util.Locale;
import java.util.Map;

/** What an ntfy server needs, after https://docs.ntfy.sh/publish/. */
final class Ntfy {
  /** The free service counts the messages from one IP address, whatever their topics. */
  static final int FREE_MESSAGES_A_DAY = 250;

  /** It makes an attachment of a message of more than 4,096 bytes, or refuses it. */
  private static final int MOST_BYTES = 4000;

  private Ntfy() {}

  static boolean isFreeService(URI url) {
    return url.getHost().equalsIgnoreCase("ntfy.sh");
  }

  static boolean isNamedIn(URI url) {
    return url.getHost().toLowerCase(Locale.ROOT).matches("ntfy(\\..*)?");
  }

  /** For a body that is the message alone. */
  static Map<String, String> headers(Template alert) {
    return Map.of(
        "X-Title", alert.header("{{site}}: {{title}}"),
        "X-Priority", alert.header("{{priority}}"),
        "X-Click", alert.header("{{link}}"));
  }

  /**
   * For a body that is the alert's JSON. An ntfy server fills these templates of its own from it,
   * and any other ignores them. A character has at most four bytes.
   */
  static Map<String, String> headersBesideJson(Template alert) {
    return Map.of(
        "X-Template",
        "yes",
        "X-Title",
        "{{.site}}: {{.title}}",
        "X-Message",
        "{{printf \"%." + (MOST_BYTES / 4 - 1) + "s\" .message}}",
        "X-Priority",
        alert.header("{{priority}}"),
        "X-Click",
        alert.header("{{link}}"));
  }

  static String message(Template alert) {
    String message = alert.body("{{message}}", "text/plain");
    byte[] bytes = message.getBytes(UTF_8);
    // A character that is cut in two is decoded as U+FFFD.
    return bytes.length <= MOST_BYTES
        ? message
        : new String(bytes, 0, MOST_BYTES, UTF_8).replaceFirst("\uFFFD$", "") + "...";
  }
}
