package org.motewatch.protocol.link;

import static org.motewatch.protocol.time.Micros.HOUR;
import static org.motewatch.protocol.time.Micros.MINUTE;

/** When a node asks its parent for the time: soon at first, rarely once its drift is known. */
final class SyncSchedule {
  private static final long FIRST_INTERVAL = 30 * MINUTE;
  private static final long LONGEST_INTERVAL = 12 * HOUR;
  private static final long LONGEST_WAIT_FOR_PARENT = MINUTE;

  private long dueAt;
  private long interval = FIRST_INTERVAL;
  private long waitForParent;
  private long sessionStart;

  SyncSchedule(long firstDue, long timeout) {
    this.dueAt = firstDue;
    this.waitForParent = timeout;
  }

  long dueAt() {
    return dueAt;
  }

  /** A new session may mean a parent that restarted, whose notices need a new salt. */
  void restart(long now) {
    sessionStart = now;
    dueAt = now;
    interval = FIRST_INTERVAL;
  }

  /** A node on its backup tries its usual parent again with each later request for the time. */
  boolean mayReturn(long now) {
    return now >= dueAt && now >= sessionStart + FIRST_INTERVAL;
  }

  void answered(long now, boolean parentKnewTheTime) {
    if (parentKnewTheTime) {
      dueAt = now + interval;
      interval = Math.min(8 * interval, LONGEST_INTERVAL);
    } else {
      dueAt = now + waitForParent;
      waitForParent = Math.min(2 * waitForParent, Math.max(waitForParent, LONGEST_WAIT_FOR_PARENT));
    }
  }
}
