package org.motewatch.gateway.mqtt;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.motewatch.protocol.time.Micros.MILLISECOND;

import java.io.IOException;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;
import org.motewatch.gateway.store.AlertBook;
import org.motewatch.gateway.store.Database;
import org.motewatch.gateway.store.DatabaseException;
import org.motewatch.gateway.store.RetainedTopics;
import org.motewatch.gateway.views.History;
import org.motewatch.gateway.views.Overview;
import org.motewatch.profiles.mqtt.Broker;
import org.motewatch.profiles.port.Backoff;
import org.motewatch.profiles.port.Daemons;
import org.motewatch.profiles.port.Trouble;

/** Keeps the broker in step with the database. */
public final class MqttCourier {
  private static final long IDLE = 250 * MILLISECOND;

  /** A subscriber that was away when an incident was told finds it among these. */
  private static final int RETAINED_INCIDENTS = 200;

  /** Comparing the states takes no more than one part in so many of the time. */
  private static final int COMPARING_SHARE = 20;

  private final MqttConfig config;
  private final String siteId;
  private final Database db;
  private final History history;
  private final Trouble trouble;
  private final Topics topics;
  private final Optional<Discovery> discovery;
  private final AtomicBoolean sendAll = new AtomicBoolean();

  /** What the broker has; null where that is not known. */
  private final Map<String, @Nullable String> retained = new HashMap<>();

  private long revision;
  private long compareAt = Long.MIN_VALUE;

  /** The history must be that of this database. */
  public MqttCourier(
      MqttConfig config, String siteId, Database db, History history, Trouble trouble) {
    this.config = config;
    this.siteId = siteId;
    this.db = db;
    this.history = history;
    this.trouble = trouble;
    this.topics = new Topics(config.prefix());
    this.discovery =
        Optional.of(config.discovery())
            .filter(prefix -> !prefix.isEmpty())
            .map(prefix -> new Discovery(prefix, siteId, topics));
  }

  /** Until it is interrupted. */
  public void run() throws InterruptedException {
    Backoff backoff = new Backoff();
    while (true) {
      try (Broker broker =
          new Broker(config.broker(), "motewatch" + siteId, Optional.of(topics.availability()))) {
        if (discovery.isPresent()) {
          broker.subscribe(
              discovery.get().birthTopic(),
              (topic, said, retained) ->
                  sendAll.compareAndSet(
                      false, !retained && new String(said, UTF_8).equals(Broker.ONLINE)));
        }
        sendAll.set(true);
        while (true) {
          broker.checkConnected();
          sendStates(broker);
          trouble.clear();
          backoff.reset();
          TimeUnit.MICROSECONDS.sleep(IDLE);
        }
      } catch (IOException | DatabaseException e) {
        trouble.report(String.valueOf(e.getMessage()));
      }
      backoff.sleep();
    }
  }

  private void sendStates(Broker broker) throws IOException, InterruptedException {
    RetainedTopics book = new RetainedTopics(db);
    long start = Daemons.micros();
    if (sendAll.getAndSet(false)) {
      retained.clear();
      book.all().forEach(topic -> retained.put(topic, null));
    } else if (start < compareAt || db.revision() == revision) {
      return;
    }
    revision = db.revision();
    Map<String, String> wanted = db.read(this::wanted);
    compareAt = start + COMPARING_SHARE * (Daemons.micros() - start);
    List<String> gone =
        retained.keySet().stream().filter(topic -> !wanted.containsKey(topic)).sorted().toList();
    Map<String, String> changed = new LinkedHashMap<>();
    gone.forEach(topic -> changed.put(topic, ""));
    wanted.forEach(
        (topic, payload) -> {
          if (!payload.equals(retained.get(topic))) {
            changed.put(topic, payload);
          }
        });
    book.add(wanted.keySet().stream().filter(topic -> !retained.containsKey(topic)).toList());
    broker.retain(changed);
    book.remove(gone);
    retained.clear();
    retained.putAll(wanted);
  }

  /** The configurations come before the states. */
  private Map<String, String> wanted() {
    Overview overview = new Overview(history, incident -> !incident.provisional());
    Map<String, String> wanted = new LinkedHashMap<>();
    discovery.ifPresent(one -> wanted.putAll(one.configs(overview)));
    wanted.putAll(States.of(overview, new AlertBook(db).told(RETAINED_INCIDENTS), topics));
    return wanted;
  }
}
