package org.motewatch.testbed.field;

import java.util.List;
import java.util.Random;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.BiPredicate;
import org.motewatch.profiles.model.RadioProfile;
import org.motewatch.profiles.port.Line;

/** The air between emulated radios, which are numbered in the order in which they are added. */
final class Ether implements AutoCloseable {
  private final List<Emulator> radios = new CopyOnWriteArrayList<>();
  private final Random random = new Random(1);

  /** Half of this share of packets is lost, and half arrives with a wrong byte on the line. */
  volatile double harm;

  volatile double repeats;
  volatile BiPredicate<Integer, Integer> inRange = (from, to) -> true;

  Emulator add(RadioProfile profile, Line line, boolean asForwarder) {
    Emulator radio = new Emulator(profile, radios.size(), line, asForwarder, this);
    radios.add(radio);
    radio.start();
    return radio;
  }

  void transmit(Emulator from, long address, byte[] payload) {
    for (Emulator to : radios) {
      double luck = random.nextDouble();
      if (!to.equals(from)
          && inRange.test(from.number, to.number)
          && to.hears(from, address)
          && luck >= harm / 2) {
        byte[] bytes = to.announce(from, payload);
        if (luck < harm) {
          bytes[random.nextInt(bytes.length)] ^= (byte) (1 + random.nextInt(255));
        }
        for (int copies = random.nextDouble() < repeats ? 2 : 1; copies > 0; copies--) {
          to.say(bytes);
        }
      }
    }
  }

  @Override
  public void close() {
    radios.forEach(Emulator::close);
  }
}
