package org.motewatch.agent.core.report;

/** Whether a node may stay silent about a window. */
public enum Occasion {
  NEWS_ONLY,
  HEARTBEAT
}
