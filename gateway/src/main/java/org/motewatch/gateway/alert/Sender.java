package org.motewatch.gateway.alert;

import java.io.IOException;
import java.util.List;

/** Hands alerts to one outlet. No exception's message names a secret. */
public interface Sender extends AutoCloseable {
  /** With the same {@code key}, it is the same alert once more. */
  record Alert(String json, String key) {}

  /** The outlet refuses this one message, and may well take another. */
  final class BadMessageException extends IOException {
    private static final long serialVersionUID = 1;

    BadMessageException(String why) {
      super(why);
    }
  }

  /** The outlet has had too many messages. */
  final class TooManyException extends IOException {
    private static final long serialVersionUID = 1;

    /** What it has asked for; 0 if it has not said. */
    final long pause;

    TooManyException(String why, long pause) {
      super(why);
      this.pause = pause;
    }
  }

  /** Does beforehand what the first alert would otherwise wait for. */
  default void prepare() throws InterruptedException {}

  /** Returns once the outlet has taken them all, in order. They are at most {@link #mostAtOnce}. */
  void send(List<Alert> alerts) throws IOException, InterruptedException;

  /** What was amiss with the last alert, although it was taken; empty if nothing. */
  default String warning() {
    return "";
  }

  default int mostAtOnce() {
    return 1;
  }

  @Override
  default void close() {}
}
