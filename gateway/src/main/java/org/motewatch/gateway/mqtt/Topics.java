package org.motewatch.gateway.mqtt;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.HexFormat;
import java.util.regex.Pattern;
import org.motewatch.profiles.mqtt.BrokerConfig;

/** The topics under a site's prefix. */
public record Topics(String prefix) {
  private static final Pattern SPECIAL =
      Pattern.compile("[^\\p{L}\\p{M}\\p{N} _.-]|" + BrokerConfig.UNSENDABLE);

  /** A name as one level of a topic. Anything that could be more is written as in a URL. */
  public static String level(String name) {
    return SPECIAL
        .matcher(name)
        .replaceAll(
            found ->
                HexFormat.of()
                    .withPrefix("%")
                    .withUpperCase()
                    .formatHex(found.group().getBytes(UTF_8)));
  }

  public String availability() {
    return prefix + "/availability";
  }

  public String alerts() {
    return prefix + "/alerts";
  }

  String status() {
    return prefix + "/status";
  }

  String incident(long id) {
    return prefix + "/incidents/" + id;
  }

  String availability(String node) {
    return node(node) + "/availability";
  }

  String state(String node) {
    return node(node) + "/state";
  }

  String channel(String node, String channel) {
    return node(node) + "/channels/" + level(channel);
  }

  String mean(String zone, String channel) {
    return prefix + "/zones/" + level(zone) + "/" + level(channel);
  }

  private String node(String node) {
    return prefix + "/nodes/" + level(node);
  }
}
