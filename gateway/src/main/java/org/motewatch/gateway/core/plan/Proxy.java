package org.motewatch.gateway.core.plan;

import java.util.Map;

/**
 * A node that speaks for devices which the plan does not list. Each joins by describing itself
 * under one of a block of numbers.
 *
 * @param first the block's first number
 * @param placed what the owner has said of devices, by name; these members have no number
 * @param separateRooms whether each of its devices has air of its own
 */
public record Proxy(
    int node,
    String name,
    int first,
    int count,
    Map<String, Member> placed,
    boolean separateRooms) {
  boolean has(int number) {
    return number >= first && number < first + count;
  }

  Member device(int number, String deviceName) {
    Member known = placed.get(deviceName);
    return known == null
        ? new Member(number, deviceName, Double.NaN, Double.NaN, "", node)
        : new Member(number, deviceName, known.x(), known.y(), known.zone(), node);
  }
}
