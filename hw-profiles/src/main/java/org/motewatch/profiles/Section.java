package org.motewatch.profiles;

import java.math.BigDecimal;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;

/** The keys of one profile. Reading a key uses it up, so that a misspelt one is noticed. */
final class Section {
  private final String prefix;
  private final Map<String, String> unread = new TreeMap<>();
  private final Set<String> known = new TreeSet<>();

  Section(String prefix) {
    this.prefix = prefix;
  }

  void put(String key, String value) {
    unread.put(key, value.strip());
  }

  String text(String key, String otherwise) {
    known.add(key);
    return Objects.requireNonNullElse(unread.remove(key), otherwise);
  }

  String choice(String key, String otherwise, String... others) {
    String value = text(key, otherwise);
    if (!value.equals(otherwise) && !List.of(others).contains(value)) {
      throw problem(key, "must be " + otherwise + " or " + String.join(" or ", others));
    }
    return value;
  }

  boolean flag(String key, boolean otherwise) {
    return Boolean.parseBoolean(choice(key, String.valueOf(otherwise), String.valueOf(!otherwise)));
  }

  /** A key whose default is NaN is required. */
  double number(String key, double otherwise, double min, double max) {
    String text = text(key, "");
    if (text.isEmpty() && Double.isNaN(otherwise)) {
      throw problem(key, "is missing");
    }
    try {
      double value = text.isEmpty() ? otherwise : new BigDecimal(text).doubleValue();
      if (value < min || value > max) {
        throw problem(key, "must be from " + min + " to " + max);
      }
      return value;
    } catch (NumberFormatException e) {
      throw problem(key, "is '" + text + "', which is not a number");
    }
  }

  int whole(String key, double otherwise, int min, int max) {
    double value = number(key, otherwise, min, max);
    if (value != Math.rint(value)) {
      throw problem(key, "must be a whole number");
    }
    return (int) value;
  }

  void expectNoMore() {
    if (!unread.isEmpty()) {
      throw problem(unread.keySet().iterator().next(), "is not one of " + String.join(", ", known));
    }
  }

  InputException problem(String key, String what) {
    return new InputException("profile key " + prefix + "." + key + " " + what);
  }
}
