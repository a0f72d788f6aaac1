package org.motewatch.agent.source;

import java.io.Closeable;
import org.motewatch.agent.core.proxy.Message;
import org.motewatch.agent.core.proxy.Skip;

/** Listens on threads of its own, and keeps trying whatever happens, until it is closed. */
public interface Source extends Closeable {
  /** Takes what a source hears. Any thread may call, and may have to wait. */
  interface Sink {
    void heard(Message message);

    void skipped(Skip why);
  }

  /** Why it hears nothing at present; empty if all is well. */
  String problem();

  @Override
  void close();
}
