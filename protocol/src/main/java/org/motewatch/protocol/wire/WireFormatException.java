package org.motewatch.protocol.wire;

/** Bytes that break the wire format. Bad bytes are ordinary input, so no stack trace is kept. */
public final class WireFormatException extends Exception {
  private static final long serialVersionUID = 1;

  public WireFormatException(String problem) {
    super(problem, null, false, false);
  }
}
