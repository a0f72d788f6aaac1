package org.motewatch.profiles;

import static org.motewatch.protocol.time.Micros.HOUR;

import java.io.IOException;
import java.io.InputStream;
import java.io.StringReader;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Properties;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.motewatch.profiles.model.ChannelCatalogue;
import org.motewatch.profiles.model.ChannelProfile;
import org.motewatch.profiles.model.Quantity;
import org.motewatch.profiles.model.RadioProfile;
import org.motewatch.protocol.link.Medium;
import org.motewatch.protocol.record.ChannelInfo;

/** The built-in profiles, with a user's own file laid over them. */
public final class Profiles {
  private static final String FORMAT = "1";
  private static final Pattern KEY = Pattern.compile("(radio|channel)\\.(.+)\\.([^.]+)");
  private static final double REQUIRED = Double.NaN;
  private static final double ANY = Double.POSITIVE_INFINITY;
  private static final double NANO = 1e-9;

  private final Map<String, RadioProfile> radios = new TreeMap<>();
  private final ChannelCatalogue channels;

  private Profiles(Properties properties) {
    Map<String, Section> radioSections = new TreeMap<>();
    Map<String, Section> channelSections = new TreeMap<>();
    if (!FORMAT.equals(String.valueOf(properties.remove("format")).strip())) {
      throw new InputException("this version reads only profiles with format = " + FORMAT);
    }
    for (String key : properties.stringPropertyNames()) {
      Matcher parts = KEY.matcher(key);
      if (!parts.matches()) {
        throw new InputException(
            "profile key " + key + " is not radio.NAME.KEY or channel.NAME.KEY");
      }
      (parts.group(1).equals("radio") ? radioSections : channelSections)
          .computeIfAbsent(parts.group(2), name -> new Section(parts.group(1) + "." + name))
          .put(parts.group(3), properties.getProperty(key, ""));
    }
    radioSections.forEach((name, keys) -> radios.put(name, readRadio(name, keys)));
    Map<String, ChannelProfile> byName = new LinkedHashMap<>();
    channelSections.forEach(
        (name, keys) -> {
          String aliases = keys.text("aliases", name);
          ChannelProfile profile = readChannel(name, keys);
          Arrays.stream(aliases.split(","))
              .forEach(alias -> byName.putIfAbsent(alias.strip(), profile));
          byName.put(name, profile);
        });
    channels = new ChannelCatalogue(byName);
  }

  public static Profiles builtIn() {
    return new Profiles(builtInProperties());
  }

  /** The built-in profiles, with the keys of this file added or replaced. */
  public static Profiles extendedBy(Path file) {
    Properties properties = builtInProperties();
    try {
      properties.load(new StringReader(Files.readString(file).replace("\uFEFF", "")));
    } catch (IOException e) {
      throw InputException.unreadable(file, e);
    } catch (IllegalArgumentException e) {
      throw new InputException(file + ": " + e.getMessage());
    }
    return new Profiles(properties);
  }

  public RadioProfile radio(String name) {
    RadioProfile radio = radios.get(name);
    if (radio == null) {
      throw new InputException(
          "there is no radio profile '"
              + name
              + "'; there are: "
              + String.join(", ", radios.keySet()));
    }
    return radio;
  }

  public ChannelCatalogue channels() {
    return channels;
  }

  private static Properties builtInProperties() {
    Properties properties = new Properties();
    try (InputStream in = Profiles.class.getResourceAsStream("profiles.properties")) {
      properties.load(Objects.requireNonNull(in));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return properties;
  }

  private static RadioProfile readRadio(String name, Section keys) {
    int tagBytes =
        keys.whole("tag-bytes", Medium.MIN_TAG_BYTES, Medium.MIN_TAG_BYTES, Medium.MAX_TAG_BYTES);
    RadioProfile radio =
        new RadioProfile(
            name,
            keys.whole("frame-bytes", REQUIRED, Medium.MIN_UNTAGGED_BYTES + tagBytes, 65_535),
            keys.whole("header-bytes", 0, 0, 65_535),
            keys.flag("padded", false),
            tagBytes,
            keys.number("bits-per-second", REQUIRED, 1, 1e12),
            keys.number("duty-cycle", 1, 1e-6, 1),
            keys.number("range-metres", REQUIRED, 0.01, 1e7),
            NANO * keys.number("send-nanojoules-per-bit", REQUIRED, 0, 1e12),
            NANO * keys.number("amplifier-nanojoules-per-bit-m2", 0, 0, 1e12),
            NANO * keys.number("receive-nanojoules-per-bit", REQUIRED, 0, 1e12));
    keys.expectNoMore();
    if (radio.dutyCycle() * (double) HOUR < 2.0 * (double) radio.airtime(radio.maxFrameBytes())) {
      throw keys.problem("duty-cycle", "leaves no time for two frames an hour");
    }
    return radio;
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
            keys.number("rests-below", -ANY, -ANY, ANY),
            keys.number("rests-above", ANY, -ANY, ANY));
    keys.expectNoMore();
    return channel;
  }
}
