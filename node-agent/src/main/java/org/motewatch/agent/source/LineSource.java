package org.motewatch.agent.source;

import static org.motewatch.protocol.time.Micros.MILLISECOND;
import static org.motewatch.protocol.time.Micros.SECOND;

import java.io.IOException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;
import org.motewatch.agent.core.proxy.Skip;
import org.motewatch.agent.sensor.TextLines;
import org.motewatch.profiles.port.Daemons;
import org.motewatch.profiles.port.Trouble;

/**
 * Keeps a port open, or a command running. One that prints its lines and ends is run once a period.
 */
final class LineSource implements Source {
  private static final long LONGEST_PAUSE_AFTER_FAILURE = 5 * SECOND;

  private final Trouble trouble;
  private final Thread thread;
  private @Nullable TextLines open;
  private boolean closed;

  LineSource(String name, TextLines.Opener opener, long period, LineReader reader) {
    this.trouble = new Trouble(name);
    this.thread = Daemons.thread(name, () -> keepReading(opener, period, reader));
    thread.start();
  }

  @Override
  public String problem() {
    return trouble.problem();
  }

  @Override
  public synchronized void close() {
    closed = true;
    thread.interrupt();
    if (open != null) {
      open.close();
    }
  }

  private void keepReading(TextLines.Opener opener, long period, LineReader reader)
      throws InterruptedException {
    while (true) {
      long start = Daemons.micros();
      AtomicBoolean gave = new AtomicBoolean();
      String why;
      try {
        why =
            open(opener)
                .forEach(
                    line -> {
                      if (reader.read(line) && !gave.getAndSet(true)) {
                        trouble.clear();
                      }
                    },
                    () -> reader.sink().skipped(Skip.TOO_LARGE));
      } catch (IOException e) {
        why = String.valueOf(e.getMessage());
      }
      if (!gave.get() && !thread.isInterrupted()) {
        trouble.report(why);
      }
      long pause =
          gave.get()
              ? start + period - Daemons.micros()
              : Math.min(period, LONGEST_PAUSE_AFTER_FAILURE);
      TimeUnit.MICROSECONDS.sleep(Math.max(MILLISECOND, pause));
    }
  }

  private synchronized TextLines open(TextLines.Opener opener)
      throws IOException, InterruptedException {
    if (closed) {
      throw new InterruptedException();
    }
    open = opener.open();
    return open;
  }
}
