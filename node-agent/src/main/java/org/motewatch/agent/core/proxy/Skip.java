package org.motewatch.agent.core.proxy;

/** Why a message, or one of its values, was not used. */
public enum Skip {
  MALFORMED("malformed"),
  TOO_LARGE("too large"),
  NO_NUMBER("with a value that is no number"),
  NO_UNIT("with a temperature that may be in F; turn on the statestream's publish_attributes"),
  BAD_NAME("with an unusable name"),
  FLOOD("in a flood"),
  TOO_MANY_DEVICES("from more devices than may join"),
  TOO_MANY_CHANNELS("with more channels than a device may have");

  private final String words;

  Skip(String words) {
    this.words = words;
  }

  @Override
  public String toString() {
    return words;
  }
}
