package org.motewatch.site.file;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.file.Path;
import java.util.Base64;
import java.util.Map;
import java.util.TreeMap;
import org.motewatch.profiles.InputException;
import org.motewatch.profiles.port.Authorities;

/** Reads a server's username, password and ca. No message quotes the password. */
final class SiteLogin {
  private SiteLogin() {}

  static Map<String, String> keys(Table table, String server) {
    Map<String, String> keys = new TreeMap<>();
    if (table.has("username") || table.has("password")) {
      keys.put("username", table.text("username"));
      keys.put(
          "password",
          Base64.getEncoder().encodeToString(table.text("password", "").getBytes(UTF_8)));
    }
    if (table.has("ca")) {
      keys.put("authorities", table.file("ca", file -> certificates(file, server)));
    }
    return keys;
  }

  private static String certificates(Path file, String server) {
    String pem = SiteReader.text(file);
    if (Authorities.in(pem).isEmpty()) {
      throw new InputException("the " + server + "'s authority must be a file of PEM certificates");
    }
    return pem;
  }
}
