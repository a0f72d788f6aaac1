package org.motewatch.gateway.alert;

import static java.nio.charset.StandardCharsets.UTF_8;

import jakarta.mail.internet.AddressException;
import jakarta.mail.internet.InternetAddress;
import java.net.URI;
import java.net.URISyntaxException;
import java.util.Base64;
import java.util.List;
import java.util.stream.Stream;
import org.motewatch.profiles.InputException;
import org.motewatch.profiles.Section;

/**
 * Mailboxes, and the server that takes mail for them.
 *
 * @param starttls whether a connection to smtp:// must turn to TLS before anything is sent
 * @param username empty for no login
 * @param authorities PEM certificates to trust; empty for those that the system trusts
 */
public record Email(
    String name,
    URI server,
    boolean starttls,
    String username,
    String password,
    String authorities,
    String from,
    List<String> to,
    Route route,
    int dailyLimit)
    implements Outlet {
  /** The ports of RFC 8314, 3.3, and that of a relay. */
  private static final int TLS_PORT = 465;

  private static final int SUBMISSION_PORT = 587;
  private static final int RELAY_PORT = 25;

  /** The password is in base 64, which keeps the spaces at its ends. */
  public static Email of(Section keys) {
    String password;
    try {
      password = new String(Base64.getDecoder().decode(keys.text("password", "")), UTF_8);
    } catch (IllegalArgumentException e) {
      throw keys.problem("password", "must be in base 64");
    }
    Email email =
        new Email(
            "email " + keys.text("name"),
            server(keys.text("url")),
            keys.flag("starttls", true),
            keys.text("username", ""),
            password,
            keys.text("authorities", ""),
            keys.text("from"),
            keys.texts("to"),
            Route.of(keys),
            keys.whole("daily-limit", 0, 0, Integer.MAX_VALUE));
    keys.expectNoMore();
    return email;
  }

  public static URI server(String text) {
    try {
      URI url = new URI(text);
      if (url.getUserInfo() != null) {
        throw new InputException(
            "give the mail server's username and password apart from its address");
      } else if (url.getHost() != null
          && url.getPort() <= 0xFFFF
          && url.getPath().length() <= 1
          && url.getQuery() == null
          && List.of("smtp", "smtps").contains(String.valueOf(url.getScheme()))) {
        return url;
      }
      throw new URISyntaxException(text, "not SMTP");
    } catch (URISyntaxException e) {
      throw new InputException(
          "the mail server's address must be like smtp://host:587 or smtps://host:465");
    }
  }

  /** The bare addresses in a text, which may have several between commas. */
  public static List<String> mailboxes(String text) {
    try {
      InternetAddress[] all = InternetAddress.parse(text, true);
      for (InternetAddress one : all) {
        one.validate();
        if (one.isGroup() || !one.getAddress().matches("[!-~]+")) {
          throw new AddressException();
        }
      }
      if (all.length == 0) {
        throw new AddressException();
      }
      return Stream.of(all).map(InternetAddress::getAddress).toList();
    } catch (AddressException e) {
      throw new InputException("'" + text + "' is not an address like me@example.org, in ASCII");
    }
  }

  @Override
  public String address() {
    return String.join(",", to);
  }

  @Override
  public Sender sender() {
    return new MailSender(this);
  }

  boolean beginsWithTls() {
    return server.getScheme().equals("smtps");
  }

  int port() {
    if (server.getPort() >= 0) {
      return server.getPort();
    }
    return beginsWithTls() ? TLS_PORT : starttls ? SUBMISSION_PORT : RELAY_PORT;
  }

  /** Without the password. */
  @Override
  public String toString() {
    return name;
  }
}
