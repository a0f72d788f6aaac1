package org.motewatch.profiles;

import java.math.BigDecimal;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.motewatch.profiles.model.FieldMap;

/** Reads the keys of a {@code message} profile, and those of the conversions that it names. */
final class FieldMapReader {
  private static final Pattern FIELD =
      Pattern.compile("(\\w+):([ui])(8|16|32)(le)?(?:\\[([1-9]\\d?)?\\])?");
  private static final Pattern CHANNEL = Pattern.compile("([^=]{1,48})=(\\w+)(?::(.+))?");

  private FieldMapReader() {}

  static FieldMap read(Section keys, Function<String, Section> conversions) {
    List<FieldMap.Field> fields =
        words(keys.text("fields")).map(word -> field(keys, word)).toList();
    List<String> names = fields.stream().map(FieldMap.Field::name).toList();
    if (Set.copyOf(names).size() < names.size()
        || fields.stream().limit(fields.size() - 1L).anyMatch(field -> field.count() == 0)) {
      throw keys.problem(
          "fields", "must each have a name of their own, and only the last may end in []");
    }
    double any = Double.POSITIVE_INFINITY;
    double missing = keys.number("missing", any, -any, any);
    FieldMap map =
        new FieldMap(
            keys.whole("type", Section.REQUIRED, 0, 0xFF),
            fields,
            named(keys, "node", keys.text("node", ""), names),
            named(keys, "interval", keys.text("interval", ""), names),
            missing == any ? Double.NaN : missing,
            words(keys.text("channels"))
                .map(word -> channel(keys, word, names, conversions))
                .toList());
    boolean batches =
        fields.stream()
            .anyMatch(
                field ->
                    field.count() != 1
                        && map.channels().stream()
                            .anyMatch(one -> one.field().equals(field.name())));
    if (batches && map.interval().isEmpty()) {
      throw keys.problem("interval", "is missing, so the readings of an array could not be dated");
    }
    keys.expectNoMore();
    return map;
  }

  private static FieldMap.Field field(Section keys, String word) {
    Matcher parts = FIELD.matcher(word);
    if (!parts.matches()) {
      throw keys.problem(
          "fields",
          "has '" + word + "', which is not like id:u16, level:i32le, last:u8[4] or rest:u16[]");
    }
    int count =
        parts.group(5) != null ? Integer.parseInt(parts.group(5)) : word.endsWith("]") ? 0 : 1;
    return new FieldMap.Field(
        parts.group(1),
        Integer.parseInt(parts.group(3)) / Byte.SIZE,
        parts.group(2).equals("i"),
        parts.group(4) != null,
        count);
  }

  private static FieldMap.Channel channel(
      Section keys, String word, List<String> fields, Function<String, Section> conversions) {
    Matcher parts = CHANNEL.matcher(word);
    if (!parts.matches()) {
      throw keys.problem(
          "channels",
          "has '" + word + "', which is not like CHANNEL=FIELD or CHANNEL=FIELD:CONVERSION");
    }
    Section conversion =
        parts.group(3) == null
            ? new Section("", Map.of("polynomial", "0 1"))
            : conversions.apply(parts.group(3));
    FieldMap.Channel channel =
        new FieldMap.Channel(
            parts.group(1),
            named(keys, "channels", parts.group(2), fields),
            numbers(conversion, "polynomial", conversion.text("polynomial")),
            numbers(conversion, "per-degree", conversion.text("per-degree", "0")));
    conversion.expectNoMore();
    return channel;
  }

  private static String named(Section keys, String key, String field, List<String> fields) {
    if (!field.isEmpty() && !fields.contains(field)) {
      throw keys.problem(key, "names '" + field + "', which is none of the fields");
    }
    return field;
  }

  private static List<Double> numbers(Section keys, String key, String text) {
    try {
      return words(text).map(word -> new BigDecimal(word).doubleValue()).toList();
    } catch (NumberFormatException e) {
      throw keys.problem(key, "must be numbers with spaces between");
    }
  }

  private static Stream<String> words(String text) {
    return Stream.of(text.split("\\s+"));
  }
}
