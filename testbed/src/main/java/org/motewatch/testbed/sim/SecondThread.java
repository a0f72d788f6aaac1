package org.motewatch.testbed.sim;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.Executor;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;

/**
 * Runs tasks in the order given, beside the thread that gives them. They cross over in batches, and
 * a giver that is far ahead waits. A task's failure skips the rest, and is thrown to the giver.
 */
public final class SecondThread implements Executor, AutoCloseable {
  private static final int BATCH = 256;
  private static final int MOST_BATCHES = 256;

  private final ExecutorService thread = Executors.newSingleThreadExecutor();
  private final Deque<CompletableFuture<Void>> handedOver = new ArrayDeque<>();
  private CompletableFuture<Void> latest = CompletableFuture.allOf();
  private List<Runnable> batch = new ArrayList<>(BATCH);

  @Override
  public void execute(Runnable task) {
    batch.add(task);
    if (batch.size() == BATCH) {
      flush();
    }
  }

  /** Starts the tasks that have been given, without waiting for more. */
  public void flush() {
    List<Runnable> full = batch;
    batch = new ArrayList<>(BATCH);
    latest = latest.thenRunAsync(() -> full.forEach(Runnable::run), thread);
    handedOver.add(latest);
    if (handedOver.size() > MOST_BATCHES) {
      join(handedOver.remove());
    }
  }

  /** Once this returns, the giver may touch all that the tasks did. */
  public void await() {
    flush();
    handedOver.clear();
    join(latest);
  }

  /** No task runs after this, so what they write to may be closed. */
  @Override
  public void close() {
    latest.exceptionally(failure -> null).join();
    thread.shutdown();
  }

  private static void join(CompletableFuture<Void> tasks) {
    try {
      tasks.join();
    } catch (CompletionException e) {
      throw e.getCause() instanceof RuntimeException failure ? failure : e;
    }
  }
}
