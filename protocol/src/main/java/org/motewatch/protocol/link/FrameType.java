package org.motewatch.protocol.link;

/** The kinds of frame, in the order of their codes on the wire. */
enum FrameType {
  HELLO,
  WELCOME,
  ASK,
  SYNC,
  DATA,
  ACK,
  NOTICE,
  RESET;

  boolean isFromChild() {
    return this == HELLO || this == ASK || this == DATA;
  }
}
