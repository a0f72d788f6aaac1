package org.motewatch.gateway.store;

import java.util.List;

/** The alerts that wait for one outlet, as its courier sees them. */
public interface AlertQueue {
  /**
   * An alert's JSON. No id is used twice.
   *
   * @param urgent whether it must not be held back to save messages
   */
  record Delivery(long id, String body, boolean urgent) {}

  /** The first so many after the one with this id, in the order in which they were raised. */
  List<Delivery> next(long after, int most);

  /** The outlet has taken these. */
  void done(List<Delivery> taken);
}
