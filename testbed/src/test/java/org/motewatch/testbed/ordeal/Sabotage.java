package org.motewatch.testbed.ordeal;

/** A mistake that the shells or the wiring make on purpose, with the promise that it breaks. */
enum Sabotage {
  NONE(null),
  /** The core is given other values than were read. */
  ALTERED_READINGS(Promise.ENCLOSURE),
  GAPS_NOT_SHOWN(Promise.ENCLOSURE),
  /** A node confirms a write before it has made it. */
  EARLY_CONFIRMATION(Promise.NOTHING_LOST),
  /** The gateway restarts from its snapshot alone. */
  NO_JOURNAL(Promise.NOTHING_LOST),
  /** What is judged again is not published. */
  NO_SECOND_THOUGHTS(Promise.SILENCE),
  SILENCE_CALLED_STUCK(Promise.SILENCE),
  SAME_RANDOM_NUMBERS_AT_EACH_START(Promise.SEALED),
  ANYONE_SPEAKS_FOR_ANYONE(Promise.SEALED),
  /** Ticks come from a wall clock, which is set forward. */
  TICKS_FROM_A_WALL_CLOCK(Promise.TIME),
  LARGER_FRAMES(Promise.RADIO),
  NO_DUTY_CYCLE(Promise.RADIO),
  MIDDLE_OF_A_RANGE_AS_READING(Promise.NOTHING_INVENTED),
  READING_DATED_BY_ITS_ARRIVAL(Promise.NOTHING_INVENTED),
  ALARM_ENDS_WITH_ITS_BOOT(Promise.ALARMS),
  /** The gateway takes in only what is new to the node, which a restore may have lost. */
  STATUS_HEARD_ONCE(Promise.ALARMS),
  LIMITS_ONLY_ON_NODES(Promise.ALARMS);

  final Promise breaks;

  Sabotage(Promise breaks) {
    this.breaks = breaks;
  }
}
