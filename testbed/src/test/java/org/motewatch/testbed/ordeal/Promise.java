package org.motewatch.testbed.ordeal;

/** What docs/reliability.md promises, in its order. */
enum Promise {
  ENCLOSURE,
  NOTHING_LOST,
  SILENCE,
  SEALED,
  TIME,
  RADIO,
  NOTHING_INVENTED,
  ALARMS
}
