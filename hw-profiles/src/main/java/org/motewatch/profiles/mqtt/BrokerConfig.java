package org.motewatch.profiles.mqtt;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.URI;
import java.net.URISyntaxException;
import java.util.Base64;
import java.util.List;
import java.util.regex.Pattern;
import org.motewatch.profiles.InputException;
import org.motewatch.profiles.Section;

/**
 * How a broker is reached.
 *
 * @param username empty for none
 * @param authorities PEM certificates to trust; empty for those that the system trusts
 */
public record BrokerConfig(URI url, String username, String password, String authorities) {
  /** Matches a character that the library cannot put into a topic. */
  public static final String UNSENDABLE = "[\\x{FDD0}-\\x{10FFFF}]";

  private static final Pattern PREFIX = Pattern.compile("(?!\\$)[^/+#\\p{C}]+(/[^/+#\\p{C}]+)*");

  /**
   * Takes its own keys of the section. The password is in base 64, which keeps the spaces at its
   * ends.
   */
  public static BrokerConfig of(Section keys) {
    String password;
    try {
      password = new String(Base64.getDecoder().decode(keys.text("password", "")), UTF_8);
    } catch (IllegalArgumentException e) {
      throw keys.problem("password", "must be in base 64");
    }
    return new BrokerConfig(
        address(keys.text("url")),
        keys.text("username", ""),
        password,
        keys.text("authorities", ""));
  }

  public static URI address(String text) {
    try {
      URI url = new URI(text);
      if (url.getUserInfo() != null) {
        throw new InputException("give the broker's username and password apart from its address");
      } else if (url.getHost() != null
          && url.getPort() <= 0xFFFF
          && url.getPath().length() <= 1
          && List.of("mqtt", "mqtts").contains(String.valueOf(url.getScheme()))) {
        return url;
      }
      throw new URISyntaxException(text, "not MQTT");
    } catch (URISyntaxException e) {
      throw new InputException(
          "the broker's address must be like mqtt://host:1883 or mqtts://host:8883");
    }
  }

  /** The first levels of topics, with no wildcard. */
  public static String checkedPrefix(String prefix) {
    if (prefix.length() > 200 || !PREFIX.matcher(prefix).matches()) {
      throw new InputException(
          "a prefix must be like barn or home/barn, with no +, # or empty level");
    }
    return sendable(prefix);
  }

  public static String sendable(String topic) {
    if (Pattern.compile(UNSENDABLE).matcher(topic).find()) {
      throw new InputException("this part of a topic can hold no emoji or full-width letter");
    }
    return topic;
  }

  boolean isSecure() {
    return url.getScheme().equals("mqtts");
  }

  /** Without the password. */
  @Override
  public String toString() {
    return url.toString();
  }
}
