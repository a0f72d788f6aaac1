package org.motewatch.cli;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.motewatch.profiles.InputException;
import picocli.CommandLine.Option;

/** Where watch sends its alerts. Secrets come from variables, which other users cannot list. */
final class AlertOptions {
  static final String WEBHOOKS = "MOTEWATCH_WEBHOOKS";
  static final String SMTP_PASSWORD = "MOTEWATCH_SMTP_PASSWORD";

  @Option(
      names = "--webhook",
      paramLabel = "URL",
      description =
          "Post alerts there, such as to an ntfy topic. Other users can see an option, so put a secret address into "
              + WEBHOOKS
              + ".")
  List<String> webhooks = new ArrayList<>();

  @Option(names = "--email", paramLabel = "ADDRESS", description = "Mail alerts there.")
  List<String> recipients = new ArrayList<>();

  @Option(
      names = "--smtp",
      paramLabel = "URL",
      description = "The mail server: smtp://HOST with STARTTLS, or smtps://HOST.")
  @Nullable String server;

  @Option(
      names = "--smtp-username",
      paramLabel = "NAME",
      description = "For the mail server. The password is taken from " + SMTP_PASSWORD + ".")
  @Nullable String username;

  @Option(
      names = "--email-from",
      paramLabel = "ADDRESS",
      description = "The sender (default: the username, or else the first recipient).")
  @Nullable String from;

  List<String> webhooks() {
    return Stream.concat(
            webhooks.stream(),
            Stream.of(variable(WEBHOOKS).split("\\s+")).filter(url -> !url.isEmpty()))
        .toList();
  }

  /** As the keys of a site file; none for no mail. */
  Map<String, String> email() {
    if (recipients.isEmpty() && server == null && username == null && from == null) {
      return Map.of();
    } else if (recipients.isEmpty() || server == null) {
      throw new InputException("mail needs both --email and --smtp");
    }
    Map<String, String> keys =
        new HashMap<>(Map.of("url", server, "to", String.join(",", recipients)));
    if (username != null) {
      if (variable(SMTP_PASSWORD).isEmpty()) {
        throw new InputException("--smtp-username needs the password in " + SMTP_PASSWORD);
      }
      keys.put("username", username);
      keys.put("password", variable(SMTP_PASSWORD));
    }
    if (from != null) {
      keys.put("from", from);
    }
    return keys;
  }

  private static String variable(String name) {
    return Objects.requireNonNullElse(System.getenv(name), "");
  }
}
