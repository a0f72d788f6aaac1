package org.motewatch.testbed.ordeal;

import static org.motewatch.protocol.time.Micros.MILLISECOND;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.random.RandomGenerator;
import org.motewatch.protocol.link.Links;
import org.motewatch.protocol.link.ParentLink;
import org.motewatch.protocol.link.Station;
import org.motewatch.protocol.wire.RecordCodec;

/** Loses, repeats, delays and damages frames, and has a stranger on it who sends old ones again. */
final class BadAir {
  /** A delay of up to this lets frames overtake each other. */
  static final long LONGEST_DELAY = 150 * MILLISECOND;

  /** One frame as it was sent. */
  private static final class Sent {
    final byte[] frame;
    final int sender;
    final Shell receiver;
    final Shell.Told told;
    boolean taken;

    Sent(byte[] frame, Shell sender, Shell receiver) {
      this.sender = sender.number;
      this.frame = frame;
      this.receiver = receiver;
      this.told = sender.told();
    }
  }

  private final Ordeal ordeal;
  private final RandomGenerator random;
  private final List<Sent> recording = new ArrayList<>();
  private double loss;
  private double mischief;
  private boolean delays;

  BadAir(Ordeal ordeal, RandomGenerator random) {
    this.ordeal = ordeal;
    this.random = random;
    this.loss = Site.pick(random, List.of(0.0, 0.05, 0.2, 0.4));
    this.mischief = Site.pick(random, List.of(0.0, 0.02, 0.1));
    this.delays = mischief > 0;
  }

  long longestDelay() {
    return delays ? LONGEST_DELAY : 0;
  }

  void calm() {
    loss = 0;
    mischief = 0;
  }

  void transmit(Shell sender, int link, byte[] frame) {
    ordeal.radioCheck.sent(sender.number, sender.now(), frame.length);
    Links links = ordeal.wiring.network().links(sender.number);
    Optional<ParentLink> up =
        links.parents().stream().filter(parent -> parent.link() == link).findFirst();
    int child = link % (RecordCodec.MAX_NODE + 1);
    Shell receiver = ordeal.stations.get(up.map(ParentLink::parent).orElse(child));
    ordeal.sealCheck.hear(
        child, up.map(ParentLink::parent).orElse(sender.number), up.isPresent(), frame);
    Sent sent = new Sent(frame, sender, receiver);
    long arrival = sender.now() + ordeal.site.radio().airtime(frame.length);
    if (sender.cutOff == 0 && random.nextDouble() >= loss) {
      deliver(
          sent,
          happens() ? damaged(frame) : frame,
          arrival + (happens() ? random.nextLong(LONGEST_DELAY) : 0));
      if (happens()) {
        deliver(sent, frame, arrival + random.nextLong(LONGEST_DELAY));
      }
    }
    if (happens() && !recording.isEmpty()) {
      Sent old = Site.pick(random, recording);
      deliver(old, old.frame, arrival);
    }
  }

  @Override
  public String toString() {
    return "loss " + loss + ", mischief " + mischief;
  }

  private boolean happens() {
    return random.nextDouble() < mischief;
  }

  private void deliver(Sent sent, byte[] frame, long time) {
    ordeal.agenda.at(
        time,
        () -> {
          if (Station.isGreeting(sent.frame)) {
            ordeal.sealCheck.hear(sent.sender, sent.receiver.number, true, sent.frame);
          }
          if (sent.receiver.isOn()
              && sent.receiver.cutOff == 0
              && sent.receiver.receive(frame, sent.told)) {
            // A hello proves no freshness, and changes nothing until a sealed frame follows it.
            if (!Arrays.equals(frame, sent.frame) || (sent.taken && !Station.isGreeting(frame))) {
              ordeal.broken(
                  Promise.SEALED,
                  "station %d took a damaged or repeated %s",
                  sent.receiver.number,
                  Station.describe(frame));
            }
            sent.taken = true;
            recording.add(sent);
          }
        });
  }

  private byte[] damaged(byte[] frame) {
    if (random.nextInt(4) == 0) {
      return Arrays.copyOf(frame, random.nextInt(frame.length));
    }
    byte[] damaged = frame.clone();
    damaged[random.nextInt(frame.length)] ^= (byte) (1 << random.nextInt(8));
    return damaged;
  }
}
