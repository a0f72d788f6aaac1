package org.motewatch.gateway.store;

import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.motewatch.gateway.core.news.News;
import org.motewatch.gateway.views.SensorState;
import org.motewatch.gateway.views.Traffic;
import org.motewatch.protocol.seal.Refusal;

/** What goes into the store in one transaction, so that records and what came of them agree. */
public final class Changes {
  /** What is known of a node besides its readings. It may stay quiet for its {@code patience}. */
  public record Contact(Traffic traffic, long patience, List<String> neighbours) {}

  /**
   * The bulk of the history, which may lag behind the journal because it can be made from it again.
   * Each map has only the nodes that have changed.
   *
   * @param started when the running gateway started
   */
  public record Filing(
      RangeBatch ranges,
      Map<String, List<News.Enclosure>> standing,
      Map<String, Contact> contacts,
      Map<String, Sensors> sensors,
      long started) {
    /** One with nothing in it yet. */
    public Filing(long started) {
      this(new RangeBatch(), new HashMap<>(), new HashMap<>(), new HashMap<>(), started);
    }
  }

  /**
   * What is new of a node's sensors.
   *
   * @param last by channel
   * @param described all its channels if it has described itself anew, or else none
   */
  public record Sensors(Map<String, SensorState> last, List<String> described) {}

  public final List<Store.Entry> journal = new ArrayList<>();

  /** All but ranges, readings and arrivals. */
  public final List<News> news = new ArrayList<>();

  /** Since the last that were stored. */
  public final Map<Refusal, Long> refusals = new EnumMap<>(Refusal.class);

  /** The incidents whose levels the owner has accepted. */
  public final List<Long> accepted = new ArrayList<>();

  /** It brings the history up to the end of the journal. */
  public @Nullable Filing filing;

  /** It needs a filing beside it, since the journal before it is never read again. */
  public Store.@Nullable Saved snapshot;

  public boolean isEmpty() {
    return journal.isEmpty()
        && news.isEmpty()
        && refusals.isEmpty()
        && filing == null
        && snapshot == null;
  }
}
