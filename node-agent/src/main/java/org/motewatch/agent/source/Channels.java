package org.motewatch.agent.source;

import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.motewatch.profiles.model.ChannelCatalogue;
import org.motewatch.profiles.model.ChannelProfile;

/** Which of a device's values are taken, and under what name. */
public final class Channels {
  private final ChannelCatalogue catalogue;
  private final Set<String> chosen;
  private final boolean onlyMeasures;

  /**
   * Takes the chosen ones, or with none chosen all, or only the measures: those with a profile. A
   * home's devices also send settings and counters, and a voltage that may be the mains' or a
   * battery's.
   */
  Channels(ChannelCatalogue catalogue, List<String> chosen, boolean onlyMeasures) {
    this.catalogue = catalogue;
    this.chosen = chosen.stream().map(this::nameOf).collect(Collectors.toSet());
    this.onlyMeasures = onlyMeasures;
  }

  /** An alias gives way to its profile's name, so that devices of all makes are compared. */
  public Optional<String> take(String written) {
    String name = nameOf(written);
    boolean taken =
        chosen.isEmpty()
            ? !onlyMeasures
                || catalogue.kindOf(name).filter(kind -> !kind.name().equals("voltage")).isPresent()
            : chosen.contains(name);
    return taken ? Optional.of(name) : Optional.empty();
  }

  /** Empty for a channel that has none. */
  String unitOf(String channel) {
    return catalogue.find(channel, 0).unit();
  }

  private String nameOf(String written) {
    return catalogue.called(written).map(ChannelProfile::name).orElse(written);
  }
}
