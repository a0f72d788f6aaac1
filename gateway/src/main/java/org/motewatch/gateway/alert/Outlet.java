package org.motewatch.gateway.alert;

/** A place that takes alerts: a webhook, a mailbox or the broker. */
public interface Outlet {
  /** In the queue, in the log and on the dashboard. */
  String name();

  /** What stays the same when it is renamed. It may be a secret. */
  String address();

  Route route();

  /** How many messages it takes in 24 hours; 0 for any number. */
  int dailyLimit();

  /** For one thread. */
  Sender sender();

  /** Enough to tell a site's few outlets apart, and too little to find the address from. */
  default String fingerprint() {
    int hash = address().hashCode();
    return Integer.toHexString((hash ^ (hash >>> 16)) & 0xFFFF);
  }
}
