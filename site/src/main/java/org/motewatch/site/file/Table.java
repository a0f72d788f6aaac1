package org.motewatch.site.file;

import static org.motewatch.protocol.time.Micros.DAY;
import static org.motewatch.protocol.time.Micros.NEVER;

import java.nio.file.Path;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.motewatch.gateway.core.plan.Nearest;
import org.motewatch.gateway.views.Cells;
import org.motewatch.profiles.Durations;
import org.motewatch.profiles.InputException;
import org.tomlj.TomlArray;
import org.tomlj.TomlPosition;
import org.tomlj.TomlTable;

/** A TOML table whose mistakes are named with their line, and with the nearest valid word. */
final class Table {

  private final Source source;
  private final TomlTable toml;
  private final int line;

  /**
   * Where a table was written.
   *
   * @param place names a line, at the start of a message
   */
  record Source(Path file, IntFunction<String> place) {}

  Table(Source source, TomlTable toml, int line) {
    this.source = source;
    this.toml = toml;
    this.line = line;
  }

  /** Refuses every other key. */
  Table allowing(String... keys) {
    for (String key : keys()) {
      if (!List.of(keys).contains(key)) {
        throw problem(
            key, "there is no key '" + key + "' here; " + Nearest.hint(key, List.of(keys)));
      }
    }
    return this;
  }

  /** In the order of the file. */
  List<String> keys() {
    return toml.keySet().stream()
        .sorted(Comparator.comparingInt(this::lineOf).thenComparing(Comparator.naturalOrder()))
        .toList();
  }

  boolean has(String key) {
    return toml.contains(List.of(key));
  }

  Object value(String key) {
    Object value = toml.get(List.of(key));
    if (value == null) {
      throw problem(key, "'" + key + "' is missing");
    }
    return value;
  }

  String text(String key, String otherwise) {
    return has(key) ? text(key) : otherwise;
  }

  String text(String key) {
    return typed(key, value(key), String.class, "text in quotes");
  }

  String choice(String key, Collection<String> valid) {
    String value = text(key);
    if (!valid.contains(value)) {
      throw problem(key, "there is no " + key + " '" + value + "'; " + Nearest.hint(value, valid));
    }
    return value;
  }

  /** One of an enum's constants, as they print. */
  <E extends Enum<E>> E constant(String key, E[] all) {
    List<String> names = Stream.of(all).map(E::toString).toList();
    return all[names.indexOf(choice(key, names))];
  }

  double number(String key, double otherwise, double min, double max) {
    double value =
        has(key) ? typed(key, value(key), Number.class, "a number").doubleValue() : otherwise;
    if (has(key) && !(value >= min && value <= max)) {
      throw problem(
          key, "'" + key + "' must be from " + Cells.number(min) + " to " + Cells.number(max));
    }
    return value;
  }

  boolean flag(String key, boolean otherwise) {
    return has(key)
        ? typed(key, value(key), Boolean.class, "true or false, without quotes")
        : otherwise;
  }

  int whole(String key, int otherwise, int min, int max) {
    double value = number(key, otherwise, min, max);
    if (value != Math.rint(value)) {
      throw problem(key, "'" + key + "' must be a whole number");
    }
    return (int) value;
  }

  long duration(String key, long otherwise) {
    if (!has(key)) {
      return otherwise;
    }
    long duration = Durations.parse(value(key).toString()).orElse(NEVER);
    if (duration > DAY) {
      throw problem(
          key, "'" + key + "' must be like \"30s\", \"5min\" or \"1h\", from 1 ms to a day");
    }
    return duration;
  }

  /** A list of texts, or a single one; none if the key is absent. */
  List<String> texts(String key) {
    return elements(key).stream()
        .map(element -> typed(key, element, String.class, "text in quotes, or a list of such"))
        .toList();
  }

  /** An empty table if the key is absent. */
  Table table(String key) {
    return new Table(
        source,
        has(key)
            ? typed(key, value(key), TomlTable.class, "a table")
            : toml.getTableOrEmpty(List.of(key)),
        lineOf(key));
  }

  List<Table> tables(String key) {
    return elements(key).stream()
        .map(
            element ->
                new Table(
                    source, typed(key, element, TomlTable.class, "a list of tables"), lineOf(key)))
        .toList();
  }

  /** A text, as another reader understands it. */
  <T> T parsed(String key, Function<String, T> reader) {
    String text = text(key);
    return at(key, () -> reader.apply(text));
  }

  /** A file that the key names, beside the site file, as another reader understands it. */
  <T> T file(String key, Function<Path, T> reader) {
    return parsed(key, name -> reader.apply(source.file().resolveSibling(name)));
  }

  /** Gives a refusal by another reader the line of this key. */
  <T> T at(String key, Supplier<T> reader) {
    try {
      return reader.get();
    } catch (InputException e) {
      throw problem(key, String.valueOf(e.getMessage()));
    }
  }

  InputException problem(String key, String what) {
    return new InputException(source.place().apply(lineOf(key)) + what);
  }

  private List<Object> elements(String key) {
    if (!has(key)) {
      return List.of();
    }
    return value(key) instanceof TomlArray array ? array.toList() : List.of(value(key));
  }

  private <T> T typed(String key, Object value, Class<T> type, String words) {
    if (!type.isInstance(value)) {
      throw problem(key, "'" + key + "' must be " + words);
    } else if (value instanceof String text && text.contains("\0")) {
      throw problem(key, "'" + key + "' holds the character U+0000");
    }
    return type.cast(value);
  }

  private int lineOf(String key) {
    TomlPosition position = toml.inputPositionOf(List.of(key));
    return position == null ? line : position.line();
  }
}
