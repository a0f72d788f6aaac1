package org.motewatch.gateway.core.snapshot;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/** Saved state on a shelf. No more than one page of it is in memory at a time. */
public final class Pages {
  private final Shelf shelf;
  private final List<byte[]> tickets = new ArrayList<>(0);

  /** Checkpoints outlive an upgrade, so a snapshot may name pages of an earlier version. */
  private int version = StateIo.VERSION;

  public Pages(Shelf shelf) {
    this.shelf = shelf;
  }

  /** Adds the state after what is there. */
  public Pages save(Consumer<StateIo> state) {
    StateIo.save(state, this::add);
    return this;
  }

  /** Adds what {@link StateIo#save} gave. */
  public void add(byte[] page) {
    tickets.add(shelf.put(page));
  }

  public void restore(Consumer<StateIo> state) {
    StateIo.restore(version, tickets.size(), page -> shelf.get(tickets.get(page)), state);
  }

  public Pages transfer(StateIo io) {
    version = io.version() == 1 ? 1 : io.i32(version);
    io.each(tickets, () -> new byte[0], io::bytes);
    if (!io.isRestoring()) {
      tickets.forEach(shelf::keep);
    }
    return this;
  }
}
