package org.motewatch.gateway.core.state;

import org.motewatch.gateway.core.snapshot.StateIo;

/** How another channel of the node has followed this one, where no physics is known. */
public final class Coupling {
  private static final double TIGHT = 0.8;
  private static final int ENOUGH = 48;

  public String channel;
  private final Average ownSquare = new Average();
  private final Average otherSquare = new Average();
  private final Average product = new Average();

  Coupling(String channel) {
    this.channel = channel;
  }

  public void learn(double own, double other, int memory) {
    ownSquare.add(own * own, memory);
    otherSquare.add(other * other, memory);
    product.add(own * other, memory);
  }

  /** How far the other channel moves for each unit of this one; NaN if it does not follow. */
  public double gain() {
    boolean tight =
        Math.abs(product.mean()) > TIGHT * Math.sqrt(ownSquare.mean() * otherSquare.mean());
    return tight && product.count() >= ENOUGH ? product.mean() / ownSquare.mean() : Double.NaN;
  }

  Coupling transfer(StateIo io) {
    channel = io.text(channel);
    ownSquare.transfer(io);
    otherSquare.transfer(io);
    product.transfer(io);
    return this;
  }
}
