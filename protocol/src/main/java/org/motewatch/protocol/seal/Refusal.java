package org.motewatch.protocol.seal;

/** Why a frame or a record was not taken. */
public enum Refusal {
  MALFORMED,
  UNKNOWN_LINK,
  /** Sealed under keys that this side does not have, as after its restart. */
  NO_SESSION,
  BAD_TAG,
  REPLAYED,
  /** Not checked, because too many frames on its link have just failed. */
  RATE_LIMITED,
  /** A record of a node whose routes do not pass through the link. */
  NOT_AUTHORISED;

  /**
   * Whether it points to a wrong key or an intruder, and not just to a busy channel or a restart.
   */
  public boolean isSuspicious() {
    return this != MALFORMED && this != UNKNOWN_LINK && this != NO_SESSION;
  }
}
