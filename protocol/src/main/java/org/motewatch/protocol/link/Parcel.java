package org.motewatch.protocol.link;

/** A payload on its way up. A hop keeps it on disk, under its id, until the next hop has it. */
public final class Parcel {
  private final long id;
  private final byte[] payload;
  private final boolean urgent;

  public Parcel(long id, byte[] payload, boolean urgent) {
    this.id = id;
    this.payload = payload.clone();
    this.urgent = urgent;
  }

  public long id() {
    return id;
  }

  public byte[] payload() {
    return payload.clone();
  }

  public int size() {
    return payload.length;
  }

  public boolean urgent() {
    return urgent;
  }
}
