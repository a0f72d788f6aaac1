package org.motewatch.agent.core.regress;

import org.motewatch.protocol.record.Condition;

/** Notices a value that repeats for much longer than this sensor's values usually do. */
interface Repeats {
  void observe(long tick, double value);

  /** The tick of the first reading with the present value. */
  long since();

  Condition condition();
}
