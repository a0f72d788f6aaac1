package org.motewatch.gateway.core.receive;

/** Takes the records that have been dated. */
public interface Dated {
  void add(Delivery delivery, Description description);

  /** A clock mark has come after a record that it dates. */
  default void redate(Delivery was, Delivery is) {}
}
