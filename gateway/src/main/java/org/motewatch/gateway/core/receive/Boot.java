package org.motewatch.gateway.core.receive;

import static org.motewatch.protocol.time.Micros.NEVER;

import java.util.ArrayList;
import java.util.List;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.function.Consumer;
import org.motewatch.gateway.core.news.News;
import org.motewatch.gateway.core.snapshot.StateIo;
import org.motewatch.protocol.record.NodeRecord;

/** All that is kept for one boot of one node. */
final class Boot {
  final Description description = new Description();
  final BootClock clock = new BootClock();
  final Ledger ledger;
  private final Consumer<News> news;

  /** Records that came before the boot was described and dated. */
  final List<NodeRecord> undated = new ArrayList<>();

  /** Records that the ledger has not had, because an earlier one is missing. */
  final NavigableMap<Long, NodeRecord> outOfTurn = new TreeMap<>();

  final Abandoned abandoned = new Abandoned();

  int node;
  int number;
  long nextSequence;

  /** When the ledger began to wait for {@code nextSequence}. */
  long waitingSince = NEVER;

  /** The start of the node's next boot; NEVER while there is none. */
  private long end = NEVER;

  /** When it last got a record, or an end. */
  long lastNews;

  /** Whether the gap before its end has been published, since nothing more was expected. */
  private boolean closed;

  /** From the restoring of a backup until a record is in turn again. */
  boolean expectsLoss;

  /**
   * While it has no clock mark: when its first status arrived, and the latest that it can have
   * begun.
   */
  long firstStatusAt = NEVER;

  long latestStart = NEVER;

  Boot(int node, int number, Consumer<News> news) {
    this.node = node;
    this.number = number;
    this.news = news;
    this.ledger = new Ledger(description, news);
  }

  boolean has(long sequence) {
    return sequence < nextSequence || outOfTurn.containsKey(sequence);
  }

  boolean isReadable() {
    return description.isComplete() && clock.isSet();
  }

  boolean isLive() {
    return isReadable() && end == NEVER;
  }

  void endBy(long nextStart, long now) {
    if (nextStart < end) {
      end = nextStart;
      lastNews = now;
    }
  }

  Delivery dated(NodeRecord record) {
    return new Delivery(record, clock.datingOf(record), clock.bootTime());
  }

  /**
   * What has not been published yet. What a node held in memory when it went down is a gap, which
   * shrinks if some of it turns up at a relay.
   */
  void standing(long until, Consumer<News.Enclosure> ranges) {
    if (isReadable() && !closed) {
      ledger.confirmed(ranges);
      if (end == NEVER) {
        ledger.assumedUntil(until, ranges);
      } else {
        ledger.gapUntil(end, ranges);
      }
    }
  }

  /** Publishes all that is left, if it has ended. */
  void close() {
    if (end != NEVER && !closed) {
      ledger.publishConfirmed();
      ledger.gapUntil(end, news::accept);
      closed = true;
    }
  }

  boolean isClosed() {
    return closed;
  }

  /** An alarm overtakes a backlog, so the records before it may still be on their way. */
  boolean hasExpectedLoss() {
    return expectsLoss && outOfTurn.values().stream().anyMatch(record -> !record.urgent());
  }

  /** Keeps the first few, which describe it, and the newest. */
  void forgetBeyond(int records) {
    if (outOfTurn.size() > records) {
      undated.remove(outOfTurn.remove(outOfTurn.higherKey(2L * NodeRecord.MAX_CHANNELS)));
    }
  }

  Boot transfer(StateIo io) {
    node = io.i32(node);
    number = io.i32(number);
    nextSequence = io.i64(nextSequence);
    waitingSince = io.i64(waitingSince);
    end = io.i64(end);
    lastNews = io.i64(lastNews);
    closed = io.flag(closed);
    abandoned.transfer(io);
    expectsLoss = io.flag(expectsLoss);
    if (io.version() > 1) {
      firstStatusAt = io.i64(firstStatusAt);
      latestStart = io.i64(latestStart);
    }
    description.transfer(io);
    clock.transfer(io);
    ledger.transfer(io);
    io.records(undated);
    io.values(outOfTurn, record -> record.origin().sequence(), Delivery.BLANK::record, io::record);
    return this;
  }
}
