package org.motewatch.gateway.views;

import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.motewatch.gateway.core.plan.SitePlan;

/**
 * The site as a whole.
 *
 * @param first when its history begins
 * @param now the gateway's time, or the last that it stored or replayed
 * @param facts labelled lines about a replay
 * @param troubles what the running gateway cannot do at present, by subject
 * @param waiting alerts that are not delivered yet, by outlet
 * @param refusals suspicious frames, by the reason for which they were refused
 */
public record SiteState(
    Outline outline,
    Mode mode,
    long first,
    long now,
    List<Map.Entry<String, String>> facts,
    Map<String, String> troubles,
    Map<String, Long> waiting,
    Map<String, Long> refusals) {

  /** What the owner has said of the site. The gateway's position is NaN where it is not known. */
  public record Outline(String name, SitePlan plan, double gatewayX, double gatewayY) {}

  /** What is behind the history. */
  public enum Mode {
    RUNNING,
    STOPPED,
    REPLAY;

    @Override
    public String toString() {
      return name().toLowerCase(Locale.ROOT);
    }
  }
}
