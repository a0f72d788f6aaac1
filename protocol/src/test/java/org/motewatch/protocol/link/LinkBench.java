package org.motewatch.protocol.link;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.motewatch.protocol.time.Micros.DAY;
import static org.motewatch.protocol.time.Micros.MILLISECOND;
import static org.motewatch.protocol.time.Micros.NEVER;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.Random;
import java.util.Set;
import org.motewatch.protocol.seal.Secret;

/** One child with a usual and a backup parent, on a clock that the test moves. */
final class LinkBench {
  /** A 28-byte radio whose frames take 10 ms. */
  record Radio(double dutyCycle) implements Medium {
    @Override
    public int maxFrameBytes() {
      return 28;
    }

    @Override
    public int tagBytes() {
      return 4;
    }

    @Override
    public long airtime(int frameBytes) {
      return 10 * MILLISECOND;
    }
  }

  /** A station with a record of all that it did. */
  final class End implements LinkHost {
    final List<byte[]> sent = new ArrayList<>();
    final List<Long> sentAt = new ArrayList<>();
    final List<String> received = new ArrayList<>();
    final List<Long> delivered = new ArrayList<>();
    final List<IncomingBatch> unconfirmed = new ArrayList<>();
    final List<String> notices = new ArrayList<>();
    private final Links links;
    Station station;
    boolean reachable = true;
    boolean isMute;
    boolean hasRoom = true;
    boolean confirmsAtOnce = true;
    long clockError = NEVER;

    End(Links links) {
      this.links = links;
      restart();
    }

    void restart() {
      station = new Station(links, radio, new Random(random.nextLong()), this);
    }

    @Override
    public void transmit(int link, byte[] frame) {
      assertThat(frame.length).isLessThanOrEqualTo(radio.maxFrameBytes());
      sent.add(frame);
      sentAt.add(now);
      End to = !equals(child) ? child : link == 1 ? parent : backup;
      if (reachable && !isMute && to.reachable && random.nextDouble() >= loss) {
        flights.add(
            Map.entry(now + radio.airtime(frame.length), () -> to.station.receive(frame, now)));
      }
    }

    @Override
    public boolean accept(IncomingBatch batch, long time) {
      if (hasRoom) {
        batch.payloads().forEach(payload -> received.add(new String(payload, UTF_8)));
        unconfirmed.add(batch);
      }
      return hasRoom;
    }

    @Override
    public OptionalLong gatewayTime(long time) {
      return OptionalLong.of(time + DAY);
    }

    @Override
    public void delivered(List<Parcel> parcels) {
      parcels.forEach(parcel -> delivered.add(parcel.id()));
    }

    @Override
    public void timeLearned(long tick, long time) {
      clockError = time - (tick + DAY);
    }

    @Override
    public void noticeArrived(byte[] notice) {
      notices.add(new String(notice, UTF_8));
    }
  }

  private final Radio radio;
  private final Random random;
  private final Deque<Map.Entry<Long, Runnable>> flights = new ArrayDeque<>();
  final Secret usualKey;
  final End child;
  final End parent;
  final End backup;
  double loss;
  long now;
  private long nextId;

  LinkBench(long seed, double dutyCycle) {
    radio = new Radio(dutyCycle);
    random = new Random(seed);
    ParentLink usual = new ParentLink(1, Secret.random(random), 0, Secret.random(random));
    ParentLink other = new ParentLink(2, Secret.random(random), 9, Secret.random(random));
    child = new End(new Links(5, List.of(usual, other), List.of(), Secret.random(random)));
    usualKey = usual.key();
    parent = parentOf(usual);
    backup = parentOf(other);
  }

  void send(String text, boolean urgent) {
    child.station.enqueue(new Parcel(nextId++, text.getBytes(UTF_8), urgent), now, now);
  }

  void run(long duration) {
    long end = now + duration;
    List<End> ends = List.of(child, parent, backup);
    while (true) {
      while (!flights.isEmpty() && flights.peek().getKey() <= now) {
        flights.remove().getValue().run();
      }
      long next = end;
      for (End one : ends) {
        while (one.confirmsAtOnce && !one.unconfirmed.isEmpty()) {
          one.station.stored(one.unconfirmed.remove(0));
        }
        one.station.send(now);
        next = Math.min(next, one.station.wakeAt());
      }
      if (now == end) {
        return;
      }
      now = flights.isEmpty() ? next : Math.min(next, flights.peek().getKey());
    }
  }

  private End parentOf(ParentLink link) {
    return new End(
        new Links(
            link.parent(),
            List.of(),
            List.of(new ChildLink(link.link(), link.key(), Set.of(5))),
            link.noticeKey()));
  }
}
