package org.motewatch.agent.core.regress;

import org.motewatch.protocol.record.Mark;

/**
 * A reading with what the node made of it.
 *
 * @param startsLevel whether it has nothing to do with the readings before it, as after a step
 */
public record Reading(long tick, double value, Mark mark, boolean startsLevel) {
  static Reading plain(long tick, double value) {
    return new Reading(tick, value, Mark.NONE, false);
  }

  Reading marked(Mark newMark) {
    return new Reading(tick, value, newMark, false);
  }

  Reading startingLevel() {
    return new Reading(tick, value, mark, true);
  }
}
