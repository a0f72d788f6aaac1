package org.motewatch.gateway.daemon;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.TreeMap;
import java.util.function.BiConsumer;
import java.util.stream.Stream;
import org.motewatch.gateway.alert.Doorbell;
import org.motewatch.gateway.alert.Webhook;
import org.motewatch.gateway.alert.WebhookCourier;
import org.motewatch.gateway.mqtt.MqttConfig;
import org.motewatch.gateway.mqtt.MqttCourier;
import org.motewatch.gateway.store.Database;
import org.motewatch.gateway.store.DatabaseException;
import org.motewatch.gateway.store.StoredHistory;
import org.motewatch.gateway.views.History;
import org.motewatch.gateway.web.Gateway;
import org.motewatch.gateway.web.WebServer;
import org.motewatch.profiles.port.Backoff;
import org.motewatch.profiles.port.Daemons;
import org.motewatch.profiles.port.Trouble;

/**
 * The dashboard, the broker, each webhook and the dead-man address, each on a thread of its own.
 */
final class Outlets implements AutoCloseable {
  private interface Outlet {
    void run(Database db, Trouble trouble) throws InterruptedException;
  }

  private final GatewayConfig config;
  private final Gateway gateway;
  private final List<Thread> threads = new ArrayList<>();
  private final List<Doorbell> bells = new ArrayList<>();
  private final Map<String, Trouble> troubles = new TreeMap<>();

  Outlets(GatewayConfig config, Gateway gateway) {
    this.config = config;
    this.gateway = gateway;
    OutletConfig all = config.outlets();
    add(
        "dashboard",
        (db, trouble) -> new WebServer(all.web(), db, history(db), gateway).run(trouble));
    if (all.mqtt().isPresent()) {
      Doorbell bell = newBell();
      add(
          MqttConfig.OUTLET,
          (db, trouble) ->
              new MqttCourier(all.mqtt().get(), all.siteId(), db, history(db), bell, trouble)
                  .run());
    }
    for (Webhook webhook : all.webhooks()) {
      Doorbell bell = newBell();
      add(
          webhook.outlet(),
          (db, trouble) -> new WebhookCourier(webhook, all.siteId(), db, bell, trouble).run());
    }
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

  void forEachProblem(BiConsumer<String, String> visitor) {
    troubles.forEach((name, trouble) -> visitor.accept(name, trouble.problem()));
  }

  @Override
  public void close() {
    threads.forEach(Thread::interrupt);
    threads.forEach(Daemons::join);
  }

  private Doorbell newBell() {
    Doorbell bell = new Doorbell();
    bells.add(bell);
    return bell;
  }

  private History history(Database db) {
    return new StoredHistory(db, config.outline(), () -> OptionalLong.of(gateway.now()));
  }

  /** An outlet that died quietly would let the owner believe that all is well. */
  private void add(String name, Outlet outlet) {
    Trouble trouble = new Trouble(name);
    troubles.put(name, trouble);
    threads.add(
        Daemons.thread(
            name,
            () -> {
              for (Backoff backoff = new Backoff(); ; backoff.sleep()) {
                try (Database db = Database.open(config.database())) {
                  outlet.run(db, trouble);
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
