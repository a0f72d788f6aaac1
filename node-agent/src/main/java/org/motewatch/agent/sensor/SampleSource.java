package org.motewatch.agent.sensor;

import java.io.Closeable;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.motewatch.protocol.time.Dating;

/** Gives a node its samples, on the daemon's thread, without ever blocking it. */
public interface SampleSource extends Closeable {
  /** The tick at which {@link #fire} is next to be called; NEVER if that cannot be said yet. */
  long dueAt(Optional<Dating> dating);

  /** The sample for the tick that was due, or null if there was only something to prepare. */
  double @Nullable [] fire();

  /** Reads that failed or came too late, since the start. */
  long errors();
}
