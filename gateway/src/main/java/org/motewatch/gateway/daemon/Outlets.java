package org.motewatch.gateway.daemon;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.motewatch.gateway.alert.Courier;
import org.motewatch.gateway.alert.Doorbell;
import org.motewatch.gateway.alert.Outlet;
import org.motewatch.gateway.alert.Ration;
import org.motewatch.gateway.mqtt.MqttConfig;
import org.motewatch.gateway.mqtt.MqttCourier;
import org.motewatch.gateway.store.AlertQueues;
import org.motewatch.gateway.store.Database;
import org.motewatch.gateway.store.DatabaseException;
import org.motewatch.gateway.store.OutletBook;
import org.motewatch.gateway.store.StoredHistory;
import org.motewatch.gateway.views.History;
import org.motewatch.gateway.web.Gateway;
import org.motewatch.gateway.web.WebServer;
import org.motewatch.profiles.port.Backoff;
import org.motewatch.profiles.port.Daemons;
import org.motewatch.profiles.port.Trouble;

/**
 * The dashboard, the broker's states, each outlet's courier and the dead-man address, each on a
 * thread of its own.
 */
final class Outlets implements AutoCloseable {
  private interface Work {
    void run(Database db, Trouble trouble) throws InterruptedException;
  }

  private final GatewayConfig config;
  private final Gateway gateway;
  private final Database shared;
  private final Trouble ofDatabase;
  private final List<Thread> threads = new ArrayList<>();
  private final List<Doorbell> bells = new ArrayList<>();

  /** The broker has two: of its alerts, and of its states. */
  private final List<Map.Entry<String, Trouble>> troubles = new ArrayList<>();

  /** Each thread gets another connection to {@code shared}. */
  Outlets(
      GatewayConfig config,
      Gateway gateway,
      Database shared,
      AlertQueues queues,
      Trouble ofDatabase) {
    this.shared = shared;
    this.ofDatabase = ofDatabase;
    this.config = config;
    this.gateway = gateway;
    OutletConfig all = config.outlets();
    add(
        "dashboard",
        (db, trouble) -> new WebServer(all.web(), db, history(db), gateway).run(trouble));
    for (Outlet outlet : all.alertOutlets()) {
      Doorbell bell = new Doorbell();
      bells.add(bell);
      add(
          outlet.name(),
          (db, trouble) ->
              new Courier(
                      outlet,
                      all.siteId(),
                      queues.of(outlet.name(), db),
                      new Ration(outlet, new OutletBook(db), GatewayClock::wall),
                      trouble)
                  .run(bell));
    }
    all.mqtt()
        .ifPresent(
            mqtt ->
                add(
                    MqttConfig.OUTLET,
                    (db, trouble) ->
                        new MqttCourier(mqtt, all.siteId(), db, history(db), trouble).run()));
    all.deadMan()
        .ifPresent(
            deadMan ->
                add(
                    deadMan.toString(),
                    (db, trouble) -> deadMan.run(() -> gateway.illness().isEmpty(), trouble)));
  }

  void start() {
    threads.forEach(Thread::start);
  }

  void wakeCouriers() {
    bells.forEach(Doorbell::ring);
  }

  /** Of each that has one, by its name. */
  Map<String, String> problems() {
    Map<String, String> problems = new TreeMap<>();
    for (Map.Entry<String, Trouble> one : troubles) {
      String problem = one.getValue().problem();
      if (!problem.isEmpty()) {
        problems.putIfAbsent(one.getKey(), problem);
      }
    }
    return problems;
  }

  @Override
  public void close() {
    threads.forEach(Thread::interrupt);
    threads.forEach(Daemons::join);
  }

  private History history(Database db) {
    return new StoredHistory(
        db, config.outline(), () -> OptionalLong.of(gateway.now()), ofDatabase::problem);
  }

  /** An outlet that died quietly would let the owner believe that all is well. */
  private void add(String name, Work work) {
    Trouble trouble = new Trouble(name);
    troubles.add(Map.entry(name, trouble));
    threads.add(
        Daemons.thread(
            name,
            () -> {
              for (Backoff backoff = new Backoff(); ; backoff.sleep()) {
                try (Database db = shared.anotherConnection()) {
                  work.run(db, trouble);
                } catch (RuntimeException e) {
                  // The message of a library's exception might quote a secret.
                  trouble.report(
                      e instanceof DatabaseException
                          ? String.valueOf(e.getMessage())
                          : e.getClass().getName()
                              + " at "
                              + Stream.of(e.getStackTrace()).limit(3).toList());
                }
              }
            }));
  }
}
