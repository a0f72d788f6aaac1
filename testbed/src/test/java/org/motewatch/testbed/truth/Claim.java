package org.motewatch.testbed.truth;

import static org.motewatch.protocol.time.Micros.DAY;
import static org.motewatch.protocol.time.Micros.MINUTE;

import java.time.LocalDate;
import java.time.LocalTime;
import java.util.List;
import java.util.regex.Matcher;
import java.util.stream.IntStream;
import org.motewatch.gateway.core.news.Finding;

/**
 * The words of one clause, taken to speak of one of its incident's nodes.
 *
 * @param now when it was said
 */
record Claim(Played played, Finding finding, String member, Matcher words, long now) {
  /** The node that the reason names, or else the member. */
  String node() {
    String[] all = finding.reason().split(" ", -1);
    return all[1].equals("at") ? all[3] : member;
  }

  /** The channel that the reason is about. */
  String channel() {
    String first = finding.reason().split(" ", -1)[0];
    return first.equals("The") ? finding.channels().get(0) : first;
  }

  Input input() {
    return played.input(node(), channel());
  }

  /** The same channel at the other nodes. */
  List<Input> others() {
    return played.inputs().entrySet().stream()
        .filter(one -> one.getKey().get(1).equals(channel()) && !one.getKey().get(0).equals(node()))
        .map(one -> one.getValue())
        .toList();
  }

  boolean says(String group, String word) {
    return word.equals(words.group(group));
  }

  double number(String group) {
    return Double.parseDouble(words.group(group));
  }

  /** A time with no date is the last such time before it was said. */
  long time(String group) {
    String[] parts = words.group(group).split(" ", -1);
    long ofDay = LocalTime.parse(parts[0]).toNanoOfDay() / 1000;
    return parts.length > 2
        ? LocalDate.parse(parts[3]).toEpochDay() * DAY + ofDay
        : now - Math.floorMod(now - ofDay, DAY);
  }

  /** The indices of the readings in the minute that a group names. */
  IntStream readingsAt(Input input, String time) {
    return IntStream.range(input.indexAt(time(time)), input.indexAt(time(time) + MINUTE));
  }

  boolean wasRead(Input input, String value, String time) {
    return readingsAt(input, time).anyMatch(i -> input.agree(input.value(i), number(value)));
  }
}
