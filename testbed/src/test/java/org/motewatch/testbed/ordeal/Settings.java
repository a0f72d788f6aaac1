package org.motewatch.testbed.ordeal;

import java.util.List;
import java.util.Map;
import java.util.random.RandomGenerator;
import org.motewatch.agent.core.screen.ChannelSetup;
import org.motewatch.gateway.core.plan.LimitRule;
import org.motewatch.gateway.core.plan.Limits;
import org.motewatch.gateway.core.plan.SitePlan;
import org.motewatch.protocol.record.Limit;
import org.motewatch.protocol.time.Windows;

/** What one version of the site file tells the stations. The limit is on the first channel. */
record Settings(long period, Limit limit, SitePlan plan, List<ChannelSetup> channels) {
  static final String LIMITED = "temperature";

  /** With a limit that only mishaps cross. */
  static Settings usual(Site site) {
    return of(site, 1, new Limit(true, 25));
  }

  /** With a limit that the readings cross again and again, and perhaps half the pace. */
  static Settings any(Site site, RandomGenerator random) {
    long duration = site.period() * Site.pick(random, List.of(0, 0, 6, 25));
    return of(
        site,
        random.nextInt(1, 3),
        new Limit(random.nextBoolean(), random.nextInt(190, 211) / 10.0, duration));
  }

  Settings atPaceOf(Site site, Settings other) {
    return of(site, (int) (other.period / site.period()), limit);
  }

  private static Settings of(Site site, int slower, Limit limit) {
    SitePlan plan = site.plan();
    long period = slower * site.period();
    Windows windows = new Windows(slower * plan.windows().length());
    Limits limits =
        new Limits(List.of(new LimitRule(LIMITED, limit, false, "")), Map.of(), Map.of());
    long heartbeat = plan.heartbeat() / windows.length() * windows.length();
    return new Settings(
        period,
        limit,
        new SitePlan(
                plan.members(),
                plan.scheme(),
                windows,
                plan.theta(),
                heartbeat,
                plan.channels(),
                plan.reasoning())
            .with(limits, node -> period),
        site.channels().stream()
            .map(
                one ->
                    new ChannelSetup(
                        one.profile(),
                        one.profile().name().equals(LIMITED) ? List.of(limit) : List.of()))
            .toList());
  }

  @Override
  public String toString() {
    return limit + " every " + period + " us";
  }
}
