package org.motewatch.profiles.model;

import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;

/** Finds a channel's profile by its name. */
public final class ChannelCatalogue {
  /** As in temperature_2. */
  private static final Pattern NUMBERED = Pattern.compile("_?\\d+$");

  private final Map<String, ChannelProfile> byName = new HashMap<>();

  public ChannelCatalogue(Map<String, ChannelProfile> byNameOrAlias) {
    byNameOrAlias.forEach((name, profile) -> byName.put(normal(name), profile));
  }

  /** The profile for this name, or else an unknown channel's with so many decimals. */
  public ChannelProfile find(String name, int decimalsIfUnknown) {
    ChannelProfile profile = byName.get(normal(name));
    if (profile == null) {
      profile = byName.get(NUMBERED.matcher(normal(name)).replaceFirst(""));
    }
    return profile == null ? ChannelProfile.unknown(name, decimalsIfUnknown) : profile.named(name);
  }

  private static String normal(String name) {
    return name.strip().toLowerCase(Locale.ROOT).replace(' ', '_').replace('-', '_');
  }
}
