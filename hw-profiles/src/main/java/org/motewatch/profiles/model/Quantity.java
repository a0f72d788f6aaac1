package org.motewatch.profiles.model;

/** What a channel measures, where its physics ties it to another channel. */
public enum Quantity {
  AIR_TEMPERATURE,
  RELATIVE_HUMIDITY,
  OTHER
}
