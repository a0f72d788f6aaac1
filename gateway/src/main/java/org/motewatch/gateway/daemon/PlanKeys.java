package org.motewatch.gateway.daemon;

import static org.motewatch.profiles.Section.REQUIRED;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.motewatch.gateway.core.plan.LimitRule;
import org.motewatch.gateway.core.plan.Limits;
import org.motewatch.gateway.core.plan.Member;
import org.motewatch.gateway.core.plan.Proxy;
import org.motewatch.gateway.core.plan.Reasoning;
import org.motewatch.gateway.core.plan.SitePlan;
import org.motewatch.gateway.rules.RuleFile;
import org.motewatch.profiles.Section;
import org.motewatch.profiles.station.StationFile;
import org.motewatch.protocol.wire.RecordCodec;

/** Reads the site's plan from the gateway's keys. */
final class PlanKeys {
  private PlanKeys() {}

  static SitePlan plan(StationFile station) {
    Section keys = station.rest();
    String rules = keys.text("rules", "");
    boolean hasSettings = keys.flag("node-settings", false);
    List<Member> members = new ArrayList<>();
    Map<Integer, Long> periods = new HashMap<>();
    for (Section member : keys.list("member")) {
      int number = number(member, "number");
      if (hasSettings) {
        periods.put(number, member.duration("period-seconds"));
      }
      members.add(placed(member, number, member.whole("parent", 0, 0, RecordCodec.MAX_NODE)));
    }
    SitePlan plan =
        new SitePlan(
            members,
            keys.list("proxy").stream().map(PlanKeys::proxy).toList(),
            station.scheme(),
            station.windows(),
            station.theta(),
            station.heartbeat(),
            station.profiles().channels(),
            Reasoning.by(rules.isEmpty() ? RuleFile.builtIn() : RuleFile.parse(rules)));
    return hasSettings ? plan.with(limits(keys), number -> periods.getOrDefault(number, 0L)) : plan;
  }

  private static Limits limits(Section keys) {
    return new Limits(
        rules(keys), places(keys.list("zone-limits")), places(keys.list("node-limits")));
  }

  private static Map<String, List<LimitRule>> places(List<Section> places) {
    Map<String, List<LimitRule>> rules = new TreeMap<>();
    for (Section place : places) {
      rules.put(place.text("name"), rules(place));
      place.expectNoMore();
    }
    return rules;
  }

  private static List<LimitRule> rules(Section keys) {
    return keys.texts("limit").stream().map(LimitRule::parse).toList();
  }

  private static Proxy proxy(Section keys) {
    int number = number(keys, "number");
    Map<String, Member> devices = new TreeMap<>();
    for (Section device : keys.list("device")) {
      Member member = placed(device, 0, number);
      devices.put(member.name(), member);
    }
    Proxy proxy =
        new Proxy(
            number,
            keys.text("name"),
            number(keys, "first"),
            number(keys, "count"),
            devices,
            keys.flag("separate-rooms", false));
    keys.expectNoMore();
    return proxy;
  }

  private static int number(Section keys, String key) {
    return keys.whole(key, REQUIRED, 1, RecordCodec.MAX_NODE);
  }

  private static Member placed(Section keys, int number, int parent) {
    double x = metres(keys, "x");
    double y = metres(keys, "y");
    boolean placed = !Double.isNaN(x + y);
    Member member =
        new Member(
            number,
            keys.text("name"),
            placed ? x : Double.NaN,
            placed ? y : Double.NaN,
            keys.text("zone", ""),
            parent);
    keys.expectNoMore();
    return member;
  }

  /** NaN where it is not given. */
  static double metres(Section keys, String key) {
    double any = Double.POSITIVE_INFINITY;
    double metres = keys.number(key, any, -any, any);
    return metres == any ? Double.NaN : metres;
  }
}
