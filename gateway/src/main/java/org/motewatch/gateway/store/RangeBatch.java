package org.motewatch.gateway.store;

import java.util.Arrays;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.Map;
import org.motewatch.gateway.core.news.News;

/**
 * Ranges and readings that wait to be filed, packed by channel. Each filing visits a page of every
 * channel, so a busy gateway should hold as many as it can between two.
 */
public final class RangeBatch {
  /** Takes one row. A gap has no {@code low}. */
  interface RowSink {
    void accept(long to, long length, double low, double high, double slope);
  }

  /** One channel's, as they came. Each is its end and length, and one value or three. */
  static final class OfChannel {
    final String node;
    final String channel;
    long longest;
    private long[] words = new long[8];
    private int used;

    private OfChannel(String node, String channel) {
      this.node = node;
      this.channel = channel;
    }

    void forEach(RowSink sink) {
      for (int at = 0; at < used; ) {
        long to = words[at++];
        long length = words[at++];
        double low = Double.longBitsToDouble(words[at++]);
        if (length == READING) {
          sink.accept(to, 0, low, low, 0);
        } else {
          sink.accept(
              to,
              length,
              low,
              Double.longBitsToDouble(words[at++]),
              Double.longBitsToDouble(words[at++]));
        }
      }
    }

    private void add(News.Enclosure range) {
      long length = range.to() - range.from();
      boolean isReading = length == 0 && range.low() == range.high() && range.slope() == 0;
      if (used + MOST_WORDS > words.length) {
        words = Arrays.copyOf(words, words.length + words.length / 4 + MOST_WORDS);
      }
      longest = Math.max(longest, length);
      words[used++] = range.to();
      words[used++] = isReading ? READING : length;
      words[used++] = Double.doubleToLongBits(range.low());
      if (!isReading) {
        words[used++] = Double.doubleToLongBits(range.high());
        words[used++] = Double.doubleToLongBits(range.slope());
      }
    }
  }

  private record Name(String node, String channel) {}

  /** In place of a length. */
  private static final long READING = -1;

  private static final int MOST_WORDS = 5;

  private final Map<Name, OfChannel> byChannel = new LinkedHashMap<>();
  private int size;

  public void add(News.Enclosure range) {
    byChannel
        .computeIfAbsent(
            new Name(range.node(), range.channel()),
            name -> new OfChannel(name.node(), name.channel()))
        .add(range);
    size++;
  }

  public int size() {
    return size;
  }

  public boolean isEmpty() {
    return size == 0;
  }

  Collection<OfChannel> channels() {
    return byChannel.values();
  }
}
