package org.motewatch.profiles;

import static org.motewatch.protocol.time.Micros.SECOND;

import java.io.IOException;
import java.io.StringReader;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.Properties;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Collectors;
import org.motewatch.protocol.seal.Secret;

/** The keys below one prefix. Reading a key uses it up, so that a misspelt one is noticed. */
public final class Section {
  /** As the default of a number, this makes the key required. */
  public static final double REQUIRED = Double.NaN;

  private final String label;
  private final NavigableMap<String, String> unread;
  private final Set<String> known = new TreeSet<>();

  /** The label stands before a key in a message. */
  public Section(String label, Map<String, String> keys) {
    this.label = label;
    this.unread = new TreeMap<>(keys);
  }

  /** The keys of a properties file. */
  public static Map<String, String> parse(String text, String source) {
    Properties properties = new Properties();
    try {
      properties.load(new StringReader(text.replace("\uFEFF", "")));
    } catch (IOException | IllegalArgumentException e) {
      throw new InputException(source + ": " + e.getMessage());
    }
    Map<String, String> keys = new TreeMap<>();
    properties
        .stringPropertyNames()
        .forEach(key -> keys.put(key, properties.getProperty(key, "").strip()));
    return keys;
  }

  public static Map<String, String> read(Path file) {
    try {
      return parse(Files.readString(file), file.toString());
    } catch (IOException e) {
      throw InputException.unreadable(file, e);
    }
  }

  /** The text of a properties file, in the order of its keys and with no date in it. */
  public static String format(Map<String, String> keys) {
    Properties properties = new Properties();
    properties.putAll(keys);
    StringWriter text = new StringWriter();
    try {
      properties.store(text, null);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return text.toString()
        .lines()
        .filter(line -> !line.startsWith("#"))
        .sorted()
        .collect(Collectors.joining("\n", "", "\n"));
  }

  /** Takes the keys that start with {@code prefix} and a dot, without that start. */
  public Map<String, String> take(String prefix) {
    Map<String, String> taken = new TreeMap<>();
    Map<String, String> below = unread.subMap(prefix + ".", prefix + "/");
    below.forEach((key, value) -> taken.put(key.substring(prefix.length() + 1), value));
    below.clear();
    return taken;
  }

  /** Takes the sections {@code prefix.0}, {@code prefix.1} and so on. */
  public List<Section> list(String prefix) {
    List<Section> sections = new ArrayList<>();
    Map<String, String> keys = take(prefix + ".0");
    while (!keys.isEmpty()) {
      sections.add(new Section(label + prefix + "." + sections.size() + ".", keys));
      keys = take(prefix + "." + sections.size());
    }
    return sections;
  }

  /** Takes a list of texts that {@link #ofTexts} has written. */
  public List<String> texts(String prefix) {
    return list(prefix).stream().map(item -> item.text("is", "")).toList();
  }

  public static Map<String, String> ofTexts(String prefix, List<String> texts) {
    Map<String, String> keys = new TreeMap<>();
    texts.forEach(text -> keys.put(prefix + "." + keys.size() + ".is", text));
    return keys;
  }

  public String text(String key, String otherwise) {
    known.add(key);
    return Objects.requireNonNullElse(unread.remove(key), otherwise);
  }

  public String text(String key) {
    String value = text(key, "");
    if (value.isEmpty()) {
      throw problem(key, "is missing");
    }
    return value;
  }

  public String choice(String key, String otherwise, String... others) {
    String value = text(key, otherwise);
    if (!value.equals(otherwise) && !List.of(others).contains(value)) {
      throw problem(key, "must be " + otherwise + " or " + String.join(" or ", others));
    }
    return value;
  }

  /** One of an enum's constants, as they print. */
  public <E extends Enum<E>> E constant(String key, E otherwise) {
    List<E> all = List.of(otherwise.getDeclaringClass().getEnumConstants());
    String chosen =
        choice(
            key,
            otherwise.toString(),
            all.stream()
                .filter(one -> !one.equals(otherwise))
                .map(E::toString)
                .toArray(String[]::new));
    return all.stream().filter(one -> one.toString().equals(chosen)).findFirst().orElseThrow();
  }

  public boolean flag(String key, boolean otherwise) {
    return Boolean.parseBoolean(choice(key, String.valueOf(otherwise), String.valueOf(!otherwise)));
  }

  public double number(String key, double otherwise, double min, double max) {
    String text = Double.isNaN(otherwise) ? text(key) : text(key, "");
    try {
      double value = text.isEmpty() ? otherwise : new BigDecimal(text).doubleValue();
      if (!text.isEmpty() && (value < min || value > max)) {
        throw problem(key, "must be from " + min + " to " + max);
      }
      return value;
    } catch (NumberFormatException e) {
      throw problem(key, "is '" + text + "', which is not a number");
    }
  }

  public int whole(String key, double otherwise, int min, int max) {
    double value = number(key, otherwise, min, max);
    if (value != Math.rint(value)) {
      throw problem(key, "must be a whole number");
    }
    return (int) value;
  }

  /** A required duration, written in seconds. */
  public long duration(String key) {
    return Math.round(number(key, REQUIRED, 0.001, 1e9) * (double) SECOND);
  }

  public Secret secret(String key) {
    try {
      return new Secret(HexFormat.of().parseHex(text(key)));
    } catch (IllegalArgumentException e) {
      throw problem(key, "must be " + 2 * Secret.BYTES + " hex digits");
    }
  }

  public void expectNoMore() {
    if (!unread.isEmpty()) {
      throw problem(unread.firstKey(), "is not one of " + String.join(", ", known));
    }
  }

  public InputException problem(String key, String what) {
    return new InputException(label + key + " " + what);
  }
}
