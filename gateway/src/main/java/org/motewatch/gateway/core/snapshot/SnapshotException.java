package org.motewatch.gateway.core.snapshot;

/** Saved state cannot be taken up. */
public final class SnapshotException extends RuntimeException {
  private static final long serialVersionUID = 1;

  /** {@code problem} says what the snapshot is or has. */
  public SnapshotException(String problem) {
    super("the gateway's snapshot " + problem);
  }
}
