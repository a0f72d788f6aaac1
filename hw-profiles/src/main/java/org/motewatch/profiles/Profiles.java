package org.motewatch.profiles;

import static org.motewatch.profiles.Section.REQUIRED;

import java.nio.file.Path;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.motewatch.profiles.model.BoardProfile;
import org.motewatch.profiles.model.ChannelCatalogue;
import org.motewatch.profiles.model.ChannelProfile;
import org.motewatch.profiles.model.FieldMap;
import org.motewatch.profiles.model.Quantity;
import org.motewatch.profiles.model.RadioProfile;
import org.motewatch.protocol.record.ChannelInfo;

/** The built-in profiles, with a user's own keys laid over them. */
public final class Profiles {
  private static final String FORMAT = "1";
  private static final Pattern KEY =
      Pattern.compile("((?:radio|channel|board|region|message|conversion)\\..+)\\.([^.]+)");
  private static final double ANY = Double.POSITIVE_INFINITY;
  private static final int DEEPEST_LIKENESS = 8;

  /** The keys of each profile, by names such as {@code radio.paper}. */
  private final NavigableMap<String, Map<String, String>> written = new TreeMap<>();

  private final ChannelCatalogue channels;

  private Profiles(Map<String, String> keys) {
    if (!FORMAT.equals(keys.remove("format"))) {
      throw new InputException("this version reads only profiles with format = " + FORMAT);
    }
    keys.forEach(
        (key, value) -> {
          Matcher parts = KEY.matcher(key);
          if (!parts.matches()) {
            throw new InputException(
                "profile key "
                    + key
                    + " is not radio.NAME.KEY, or the like for a channel, board, region, message or conversion");
          }
          written
              .computeIfAbsent(parts.group(1), name -> new TreeMap<>())
              .put(parts.group(2), value);
        });
    Map<String, ChannelProfile> byName = new LinkedHashMap<>();
    for (String name : names("channel")) {
      Section section = section("channel", name);
      String aliases = section.text("aliases", name);
      ChannelProfile profile = readChannel(name, section);
      Arrays.stream(aliases.split(","))
          .forEach(alias -> byName.putIfAbsent(ChannelCatalogue.normal(alias), profile));
      byName.put(ChannelCatalogue.normal(name), profile);
    }
    channels = new ChannelCatalogue(byName);
  }

  public static Profiles builtIn() {
    return new Profiles(builtInKeys());
  }

  /** The built-in profiles, with the keys of this file added or replaced. */
  public static Profiles extendedBy(Path file) {
    Profiles profiles = extendedBy(Section.read(file));
    profiles.names("radio").forEach(profiles::radio);
    profiles.names("board").forEach(profiles::board);
    profiles.names("message").forEach(profiles::message);
    return profiles;
  }

  public static Profiles extendedBy(Map<String, String> own) {
    Map<String, String> keys = builtInKeys();
    keys.putAll(own);
    return new Profiles(keys);
  }

  /** The names of all radios, channels, boards, regions or messages. */
  public List<String> names(String sort) {
    return written.subMap(sort + ".", sort + "/").keySet().stream()
        .map(name -> name.substring(sort.length() + 1))
        .toList();
  }

  public RadioProfile radio(String name) {
    return RadioReader.read(name, section("radio", name));
  }

  public BoardProfile board(String name) {
    Section keys = section("board", name);
    double watts =
        keys.number("volts", REQUIRED, 0, 1e3)
            * keys.number("idle-milliamps", REQUIRED, 0, 1e6)
            / 1000;
    BoardProfile board =
        new BoardProfile(name, watts, keys.flag("runs-java", true), keys.text("uart", ""));
    keys.expectNoMore();
    return board;
  }

  public FieldMap message(String name) {
    return FieldMapReader.read(
        section("message", name), conversion -> section("conversion", conversion));
  }

  public ChannelCatalogue channels() {
    return channels;
  }

  private Section section(String sort, String name) {
    return new Section("profile key " + sort + "." + name + ".", keys(sort, name, 0));
  }

  /** A profile's own keys count first, then its region's, then those of the one it is like. */
  private Map<String, String> keys(String sort, String name, int depth) {
    Map<String, String> own = written.get(sort + "." + name);
    if (own == null) {
      throw new InputException(
          "there is no "
              + sort
              + " profile '"
              + name
              + "'; there are: "
              + String.join(", ", names(sort)));
    } else if (depth > DEEPEST_LIKENESS) {
      throw new InputException("the " + sort + " profile '" + name + "' is like itself");
    }
    Map<String, String> keys = new TreeMap<>();
    if (own.containsKey("like")) {
      keys.putAll(keys(sort, own.get("like"), depth + 1));
    }
    if (own.containsKey("region")) {
      keys.putAll(keys("region", own.get("region"), depth + 1));
      keys.put("needs-region", "false");
    }
    keys.putAll(own);
    keys.keySet().removeAll(Set.of("like", "region"));
    return keys;
  }

  private static Map<String, String> builtInKeys() {
    return Section.parse(Resources.text(Profiles.class, "profiles.properties"), "profiles");
  }

  private static ChannelProfile readChannel(String name, Section keys) {
    String quantity = keys.choice("quantity", "other", "air-temperature", "relative-humidity");
    double min = keys.number("min", -ANY, -ANY, ANY);
    ChannelProfile channel =
        new ChannelProfile(
            name,
            Quantity.valueOf(quantity.toUpperCase(Locale.ROOT).replace('-', '_')),
            keys.text("unit", ""),
            min,
            keys.number("max", ANY, min, ANY),
            keys.number("max-rate", ANY, Double.MIN_VALUE, ANY),
            keys.whole("decimals", 2, -ChannelInfo.MAX_DECIMALS, ChannelInfo.MAX_DECIMALS),
            keys.number("tolerance", 0, 0, 1e12),
            keys.number("notable", 0, 0, 1e12),
            keys.flag("smooth", true),
            keys.flag("circular", false),
            keys.number("rests-below", -ANY, -ANY, ANY),
            keys.number("rests-above", ANY, -ANY, ANY),
            keys.flag("held", false));
    keys.expectNoMore();
    if (channel.circular() && (channel.smooth() || Double.isInfinite(channel.max() - min))) {
      throw keys.problem("circular", "needs min, max and smooth = false");
    }
    return channel;
  }
}
