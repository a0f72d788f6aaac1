package org.motewatch.profiles.model;

import java.util.Locale;

/** How a radio is spoken to. */
public enum BridgeKind {
  /** Only simulated. */
  NONE,
  TCP,
  TINYOS,
  XBEE,
  XBEE_802154,
  RYLR,
  RNODE,
  KISS,
  TRANSPARENT;

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT).replace('_', '-');
  }
}
