package org.motewatch.protocol.link;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import org.motewatch.protocol.wire.Shorthand;
import org.motewatch.protocol.wire.WireFormatException;
import org.motewatch.protocol.wire.WireReader;
import org.motewatch.protocol.wire.WireWriter;

/** Payloads from one child. They are acknowledged together, once the host has them on disk. */
public final class IncomingBatch {
  enum Stage {
    COLLECTING,
    WRITING,
    STORED
  }

  private final ChildLink link;
  private final int number;
  private final byte[][] fragments;
  private List<byte[]> payloads = List.of();
  private int missing;
  Stage stage = Stage.COLLECTING;

  IncomingBatch(ChildLink link, int number, int fragmentCount) {
    this.link = link;
    this.number = number;
    this.fragments = new byte[fragmentCount][];
    this.missing = (1 << fragmentCount) - 1;
  }

  public ChildLink link() {
    return link;
  }

  public List<byte[]> payloads() {
    return Collections.unmodifiableList(payloads);
  }

  int number() {
    return number;
  }

  int missing() {
    return missing;
  }

  void add(int index, byte[] fragment, Shorthand shorthand) throws WireFormatException {
    if (index >= fragments.length) {
      throw new WireFormatException("fragment " + index + " of " + fragments.length);
    }
    if (stage == Stage.STORED) {
      return;
    }
    fragments[index] = fragment;
    if (missing == 1 << index) {
      payloads = unpack(shorthand);
    }
    missing &= ~(1 << index);
  }

  /**
   * Each link holds on to its last batch, to know a repeat, and a gateway has thousands of links.
   */
  void stored() {
    stage = Stage.STORED;
    payloads = List.of();
    Arrays.fill(fragments, new byte[0]);
  }

  private List<byte[]> unpack(Shorthand shorthand) throws WireFormatException {
    WireWriter joined = new WireWriter();
    for (byte[] fragment : fragments) {
      joined.bytes(fragment);
    }
    List<byte[]> unpacked = new ArrayList<>();
    for (WireReader in = new WireReader(joined.toBytes()); in.hasMore(); ) {
      unpacked.add(shorthand.expand(in));
    }
    return unpacked;
  }
}
