package org.motewatch.gateway.core.news;

import java.util.Locale;
import org.motewatch.protocol.record.Health;

/** One change to what the gateway knows. */
public sealed interface News {
  /**
   * A new incident, or a new version of the one with this id.
   *
   * @param decided when it was first published
   */
  record Incident(long id, long decided, Finding finding) implements News {}

  /**
   * The incident no longer stands, and covers nothing.
   *
   * @param partOf the wider event that it turned out to belong to; 0 if it did not hold
   */
  record Withdrawal(long incident, long partOf) implements News {
    public Withdrawal(long incident) {
      this(incident, 0);
    }
  }

  /** The incident's verdict applies to these readings, as far as they lie before its end. */
  record Coverage(long incident, Span span, long decided) implements News {}

  /** An earlier coverage no longer stands. */
  record Retraction(long incident, Span span) implements News {}

  /**
   * What is known of a channel's readings over a stretch of time.
   *
   * @param low holds at {@code from}, like {@code high}; NaN in a gap
   * @param slope how far both move in a second
   */
  record Enclosure(
      String node,
      String channel,
      long from,
      long to,
      double low,
      double high,
      double slope,
      Status status)
      implements News {}

  /** A node's report has come in; late if its window had been judged without it. */
  record Arrival(String node, long time, boolean late) implements News {}

  /**
   * One of a proxy's numbers now belongs to the device with this name, and no other number does.
   *
   * @param name empty if the number's device has left the site
   */
  record Device(int number, String name) implements News {}

  /**
   * A value that a sensor gave, and the last that is known of it unless a later one has overtaken
   * it.
   *
   * @param time when it was read
   */
  record Reading(String node, String channel, long time, double value) implements News {}

  /**
   * The node has found at this time that the sensor gives no readings. A later reading ends that.
   */
  record SensorLost(String node, String channel, long time) implements News {}

  /** An alarm's worst reading is now so many notable changes past its limit. */
  record Severity(long incident, double notables) implements News {}

  /** How a node says it is. */
  record Wellbeing(String node, Health health) implements News {}

  /** How sure an enclosure is. */
  enum Status {
    ASSUMED,
    CONFIRMED,
    GAP;

    @Override
    public String toString() {
      return name().toLowerCase(Locale.ROOT);
    }
  }
}
