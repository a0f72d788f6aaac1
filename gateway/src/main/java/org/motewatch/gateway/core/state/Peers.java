package org.motewatch.gateway.core.state;

import java.util.ArrayList;
import org.jspecify.annotations.Nullable;
import org.motewatch.gateway.core.snapshot.StateIo;

/** A channel's slow relation to the same channel at its neighbours. */
public final class Peers {
  /** One neighbour's channel, with the usual difference to it and how steady that is. */
  public static final class Peer {
    public int node;
    public String channel;
    public double offset;
    public final Average squaredError = new Average();

    /** Found again from the node and the channel after each change to the site. */
    public @Nullable Series series;

    public Peer(int node, String channel) {
      this.node = node;
      this.channel = channel;
    }

    private Peer transfer(StateIo io) {
      node = io.i32(node);
      channel = io.text(channel);
      offset = io.f64(offset);
      squaredError.transfer(io);
      return this;
    }
  }

  public final ArrayList<Peer> list = new ArrayList<>();

  /** The channel's own level over a week or so. */
  public final Average longLevel = new Average();

  /**
   * Of a room: its usual difference to the rooms in common, and the part of its residual that has
   * lasted.
   */
  public final Average roomOffset = new Average();

  public double lasting;

  public final Average usualResidual = new Average();
  public final Routine routine = new Routine();

  /** The last time at which the residual was small. */
  public long lastCalm;

  /** Windows in a row in which the residual stood out. */
  public int straying;

  /** This window's value less what the sound peers predict; 0 if there are none. */
  public double residual;

  /** The largest residual of that sign that this time of day has brought before. */
  public double routineResidual;

  /** How much its own word counts as a peer in this window, from 0 to 1. */
  public double trust;

  /** Whether it is still healthy once this window is decided, so that its peers learn from it. */
  public boolean teaches;

  /** How many peers made that prediction. */
  public int witnesses;

  /** The median distance of their predictions from it. */
  public double disagreement;

  public void calmAt(long time) {
    straying = 0;
    lastCalm = time;
  }

  /** The offsets to this node are to be learned anew. */
  public void forget(int node) {
    for (Peer peer : list) {
      if (peer.node == node) {
        peer.offset = 0;
        peer.squaredError.clear();
      }
    }
  }

  void transfer(StateIo io) {
    io.each(list, () -> new Peer(0, ""), peer -> peer.transfer(io));
    longLevel.transfer(io);
    roomOffset.transfer(io);
    lasting = io.f64(lasting);
    usualResidual.transfer(io);
    routine.transfer(io);
    lastCalm = io.i64(lastCalm);
    straying = io.i32(straying);
  }
}
