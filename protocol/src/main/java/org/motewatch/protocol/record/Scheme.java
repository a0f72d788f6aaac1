package org.motewatch.protocol.record;

import java.util.Locale;

/** How nodes decide what to send. */
public enum Scheme {
  /** Only news: a window that stays inside the standing range is not sent. */
  STANDING,
  /** As published: every window is sent, and relays merge clusters. */
  PIGEONHOLE;

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
