package org.motewatch.gateway.daemon;

import static org.motewatch.protocol.time.Micros.HOUR;

import java.nio.ByteBuffer;
import java.security.SecureRandom;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.motewatch.gateway.core.GatewayCore;
import org.motewatch.gateway.core.GatewayOutput;
import org.motewatch.gateway.core.StoreRequest;
import org.motewatch.gateway.core.judge.Timeline;
import org.motewatch.gateway.core.news.News;
import org.motewatch.gateway.core.news.NodeTrouble;
import org.motewatch.gateway.core.plan.SitePlan;
import org.motewatch.gateway.core.snapshot.Shelf;
import org.motewatch.gateway.store.Changes;
import org.motewatch.gateway.store.Store;
import org.motewatch.gateway.views.IncidentState;
import org.motewatch.profiles.model.RadioProfile;
import org.motewatch.profiles.station.StationFile;
import org.motewatch.protocol.record.NodeRecord;
import org.motewatch.protocol.seal.Refusal;
import org.motewatch.protocol.wire.RecordCodec;
import org.motewatch.protocol.wire.WireFormatException;
import org.tinylog.Logger;

/**
 * The gateway's core on its database, with no thread, port or clock. A round is one {@link
 * #advance}, any input, and a {@link #commit}. Its records and incidents go into one transaction,
 * and its frames, the acknowledgements among them, are held back until that is on disk.
 */
public final class DurableCore {
  /** This time, or so many entries of the journal, bound the work of a restart. */
  private static final long SNAPSHOT_INTERVAL = 6 * HOUR;

  private static final int LEAST_ENTRIES_A_SNAPSHOT = 100_000;
  private static final int ENTRIES_A_NODE_AND_SNAPSHOT = 200;

  private static final int MOST_UNFILED_RANGES = 400_000;
  private static final int ENTRIES_A_ROUND = 20_000;

  /** Takes the core's frames. */
  public interface Antenna {
    void transmit(int port, int link, byte[] frame);
  }

  private final GatewayConfig config;
  private final Store store;
  private final Antenna antenna;
  private final Consumer<News> onNews;
  private final Unfiled unfiled;
  private final Host host = new Host();
  private final List<Runnable> heldFrames = new ArrayList<>();
  private final Deque<StoreRequest> requests = new ArrayDeque<>();
  private Map<Refusal, Long> refusalsStored = Map.of();
  private Changes changes = new Changes();
  private GatewayCore core;
  private long now;
  private long snapshotAt;
  private long entriesSinceSnapshot;
  private boolean wantsSnapshot;
  private boolean hasJudged;
  private boolean followsOnlyAlarms;

  /** While the journal is being repeated: the entry at hand. */
  private Store.@Nullable Past repeating;

  /**
   * Goes on from what the store holds. {@code now} must not be before its latest time. {@code
   * onNews} hears of all but ranges, readings and arrivals, once it is stored.
   */
  public DurableCore(
      GatewayConfig config, Store store, long now, Antenna antenna, Consumer<News> onNews) {
    this.config = config;
    this.store = store;
    this.antenna = antenna;
    this.onNews = onNews;
    this.unfiled = new Unfiled(config.plan(), store, now);
    this.now = now;
    Optional<Store.Saved> saved = store.snapshot();
    // Under the plan of the time, so that the journal leads to just the news that is stored.
    this.core = newCore(saved.map(one -> config.planOf(one.plan())).orElse(config.plan()));
    if (saved.isPresent()) {
      core.restore(saved.get().state().array());
      snapshotAt = saved.get().time();
      store.forEachSinceSnapshot(this::repeat);
      repeating = null;
      wantsSnapshot = core.adoptAlarms(store::openAlarms);
    }
    if (saved.isEmpty()) {
      wantsSnapshot = true;
    } else if (!saved.get().plan().equals(config.planText())) {
      renew();
    }
    if (store.isBackup()) {
      core.expectLosses();
      wantsSnapshot = true;
    }
  }

  public long wakeAt() {
    return core.wakeAt();
  }

  public void advance(long time) {
    now = time;
    if (core.nextDeadline() <= now) {
      changes.journal.add(new Store.Entry(now, Optional.empty()));
      hasJudged = true;
    }
    core.advance(now);
  }

  /** Returns the link on which the frame proved authentic, if it did. */
  public OptionalInt receive(int port, byte[] frame) {
    OptionalInt link = core.receive(port, frame, now);
    RadioProfile radio = config.station().radios().get(port).radio();
    link.ifPresent(proven -> unfiled.frame(proven, frame.length, radio));
    while (!requests.isEmpty()) {
      for (byte[] payload : core.stored(requests.remove(), now)) {
        changes.journal.add(new Store.Entry(now, Optional.of(ByteBuffer.wrap(payload))));
        NodeRecord record = decode(payload);
        unfiled.heard(record, now);
        unfiled.relayed(record, payload.length, link.orElse(0), radio);
      }
    }
    return link;
  }

  /** Whether the round holds as much as one should. */
  boolean isFull() {
    return changes.journal.size() >= ENTRIES_A_ROUND;
  }

  void acceptNewNormal(IncidentState incident) {
    unfiled.numbersOf(incident.finding().nodes()).forEach(node -> core.acceptNewNormal(node, now));
    changes.accepted.add(incident.id());
    wantsSnapshot = true;
  }

  /** Takes the state into a core of today's plan, with which the nodes must shake hands again. */
  void renew() {
    noteRefusals();
    refusalsStored = Map.of();
    byte[] state = core.snapshot();
    core = newCore(config.plan());
    core.restore(state);
    wantsSnapshot = true;
  }

  /**
   * Returns the counts since the start. Only the suspicious ones are stored, or a busy channel
   * would keep the disk busy too.
   */
  Map<Refusal, Long> noteRefusals() {
    Map<Refusal, Long> counts = core.refusals();
    counts.forEach(
        (why, count) -> {
          long more = count - refusalsStored.getOrDefault(why, 0L);
          if (why.isSuspicious() && more > 0) {
            changes.refusals.merge(why, more, Long::sum);
          }
        });
    refusalsStored = counts;
    return counts;
  }

  public List<NodeTrouble> troubles() {
    return core.troubles();
  }

  /** The next commit leaves nothing for a restart to repeat. */
  public void takeSnapshot() {
    wantsSnapshot = true;
  }

  /**
   * Stores the round, and then lets its frames and news go. After a {@link DatabaseException}, only
   * this may be called, until it works; or else {@link #followOnlyAlarms}.
   *
   * @param file whether to bring the ranges and the traffic up to date, even if they could wait
   * @return what was stored
   */
  public Changes commit(boolean file) {
    if (changes.filing == null) {
      complete(file);
    }
    if (!changes.isEmpty()) {
      store.commit(changes, now);
    }
    Changes stored = changes;
    changes = new Changes();
    entriesSinceSnapshot =
        stored.snapshot == null ? entriesSinceSnapshot + stored.journal.size() : 0;
    heldFrames.forEach(Runnable::run);
    heldFrames.clear();
    stored.news.forEach(onNews);
    return stored;
  }

  /**
   * Gives up storing, for good. Each round then ends with {@link #release} in place of a commit,
   * and nothing is acknowledged. So a new core on the same store will be sent all the records
   * again.
   */
  void followOnlyAlarms() {
    followsOnlyAlarms = true;
    heldFrames.clear();
    core.followOnlyAlarms();
  }

  /** Lets the round's frames go, and returns its news, none of which is stored. */
  List<News> release() {
    List<News> news = changes.news;
    changes = new Changes();
    heldFrames.forEach(Runnable::run);
    heldFrames.clear();
    return news;
  }

  /**
   * What can wait until a round's alerts are out. What may still be judged again is always kept.
   */
  public void tidyAfter(Changes stored) {
    store.shelf().tidy();
    if (stored.snapshot != null) {
      store.prune(config.historyFrom(now), now - Timeline.HORIZON, config.mostBytes());
    }
  }

  private void complete(boolean file) {
    long mostEntries =
        Math.max(
            LEAST_ENTRIES_A_SNAPSHOT, ENTRIES_A_NODE_AND_SNAPSHOT * config.plan().members().size());
    if (wantsSnapshot
        || now - snapshotAt >= SNAPSHOT_INTERVAL
        || entriesSinceSnapshot >= mostEntries) {
      changes.snapshot = new Store.Saved(now, config.planText(), ByteBuffer.wrap(core.snapshot()));
      snapshotAt = now;
      wantsSnapshot = false;
    }
    if (file && hasJudged) {
      unfiled.followNeighbours(core);
      hasJudged = false;
    }
    if (changes.snapshot != null
        || unfiled.ranges() >= MOST_UNFILED_RANGES
        || (file && !unfiled.isEmpty())) {
      changes.filing = unfiled.file(core);
    }
  }

  private void repeat(Store.Past past) {
    repeating = past;
    entriesSinceSnapshot++;
    long time = past.entry().time();
    core.advance(time);
    try {
      if (past.entry().payload().isPresent()) {
        byte[] payload = past.entry().payload().get().array();
        core.recover(payload, time);
        if (!past.filed()) {
          unfiled.heard(decode(payload), time);
        }
      }
    } catch (WireFormatException e) {
      Logger.warn("a damaged record in the journal is passed over: {}", e.getMessage());
    }
  }

  private static NodeRecord decode(byte[] payload) {
    try {
      return RecordCodec.decode(payload);
    } catch (WireFormatException e) {
      throw new IllegalStateException("the core has taken this record", e);
    }
  }

  private GatewayCore newCore(SitePlan plan) {
    StationFile station = config.station();
    List<GatewayCore.Port> ports =
        station.radios().stream()
            .map(radio -> new GatewayCore.Port(radio.links(), station.medium(radio.radio())))
            .toList();
    return new GatewayCore(plan, ports, new SecureRandom(), host, now);
  }

  private final class Host implements GatewayOutput {
    @Override
    public void transmit(int port, int link, byte[] frame) {
      if (repeating == null) {
        heldFrames.add(() -> antenna.transmit(port, link, frame));
      }
    }

    @Override
    public void store(StoreRequest request) {
      requests.add(request);
    }

    @Override
    public void publish(News news) {
      boolean isFiled = repeating != null && repeating.filed();
      if (followsOnlyAlarms || (!isFiled && !unfiled.take(news) && repeating == null)) {
        changes.news.add(news);
      }
    }

    @Override
    public Shelf shelf() {
      return store.shelf();
    }
  }
}
