package org.motewatch.profiles.station;

import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import org.tinylog.Logger;

/** The way from other threads into a daemon's loop. It is bounded. */
public final class Inbox {
  private final BlockingQueue<Runnable> inputs;
  private volatile boolean stopping;

  public Inbox(int capacity) {
    this.inputs = new ArrayBlockingQueue<>(capacity);
  }

  public void post(Runnable input) {
    if (!inputs.offer(input)) {
      Logger.debug("a frame was dropped, and the link will send it again");
    }
  }

  /** For a source that can be held up. It gives up only when the daemon stops. */
  public void postWhenThereIsRoom(Runnable input) {
    try {
      boolean posted = false;
      while (!posted && !stopping) {
        posted = inputs.offer(input, 100, TimeUnit.MILLISECONDS);
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  /** The next input, or null if none comes within so many microseconds. */
  public @Nullable Runnable take(long patience) throws InterruptedException {
    return inputs.poll(patience, TimeUnit.MICROSECONDS);
  }

  /** Wakes the loop, and tells it to end. */
  public void stop() {
    stopping = true;
    post(() -> {});
  }

  public boolean isStopping() {
    return stopping;
  }
}
