package org.motewatch.gateway.web;

import io.netty.handler.codec.http.HttpResponseStatus;
import io.vertx.core.Handler;
import io.vertx.core.Vertx;
import io.vertx.core.VertxOptions;
import io.vertx.core.buffer.Buffer;
import io.vertx.core.file.FileSystemOptions;
import io.vertx.core.http.HttpMethod;
import io.vertx.core.http.HttpServerOptions;
import io.vertx.ext.web.Router;
import io.vertx.ext.web.RoutingContext;
import io.vertx.ext.web.handler.HttpException;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import org.motewatch.gateway.page.Page;
import org.motewatch.gateway.store.Database;
import org.motewatch.gateway.store.DatabaseException;
import org.motewatch.gateway.views.History;
import org.motewatch.gateway.views.Json;
import org.motewatch.profiles.InputException;
import org.motewatch.profiles.port.Backoff;
import org.motewatch.profiles.port.Trouble;
import org.tinylog.Logger;

/** Routes requests. One thread does the network, and one other reads the database. */
public final class WebServer {
  private static final int IDLE_SECONDS = 60;

  private static final Map<String, String> HEADERS =
      Map.of(
          "Cache-Control", "no-store",
          "Content-Security-Policy", "frame-ancestors 'none'",
          "Cross-Origin-Opener-Policy", "same-origin",
          "Cross-Origin-Resource-Policy", "same-origin",
          "Referrer-Policy", "same-origin",
          "X-Content-Type-Options", "nosniff");

  private final WebConfig config;
  private final Database db;
  private final Gateway gateway;
  private final Api api;
  private final Visitors visitors = new Visitors();

  /** The history must be that of this database. */
  public WebServer(WebConfig config, Database db, History history, Gateway gateway) {
    this.config = config;
    this.db = db;
    this.gateway = gateway;
    this.api = new Api(db, history, gateway);
  }

  /** Until it is interrupted. A port that is taken must not stop the gateway, so it tries on. */
  public void run(Trouble trouble) throws InterruptedException {
    Vertx vertx =
        Vertx.vertx(
            new VertxOptions()
                .setEventLoopPoolSize(1)
                .setWorkerPoolSize(1)
                .setInternalBlockingPoolSize(1)
                .setUseDaemonThread(true)
                // A busy board is slow at times, and that is no news for the log.
                .setBlockedThreadCheckInterval(TimeUnit.DAYS.toMillis(1))
                .setFileSystemOptions(
                    new FileSystemOptions()
                        .setClassPathResolvingEnabled(false)
                        .setFileCachingEnabled(false)));
    try {
      Router router = router(vertx);
      for (Backoff backoff = new Backoff(); !listen(vertx, router, trouble); ) {
        backoff.sleep();
      }
      // So that the first visitor does not wait for the classes to load.
      vertx.executeBlocking(api::rehearse);
      Thread.sleep(Long.MAX_VALUE);
    } finally {
      vertx.close().toCompletionStage().toCompletableFuture().join();
    }
  }

  private boolean listen(Vertx vertx, Router router, Trouble trouble) throws InterruptedException {
    // Deflating costs more than it saves where no network is crossed.
    HttpServerOptions options =
        new HttpServerOptions()
            .setHttp2ClearTextEnabled(false)
            .setIdleTimeout(IDLE_SECONDS)
            .setCompressionSupported(!config.isPrivate())
            .setCompressionLevel(1);
    try {
      vertx
          .createHttpServer(options)
          .exceptionHandler(broken -> Logger.debug("a connection to the dashboard broke off"))
          .connectionHandler(visitors::admit)
          .requestHandler(request -> visitors.serve(request, router))
          .listen(config.port(), config.host())
          .toCompletionStage()
          .toCompletableFuture()
          .get();
      trouble.clear();
      Logger.info("the dashboard is at {}", config.url());
      return true;
    } catch (ExecutionException e) {
      trouble.report(
          "cannot listen on "
              + config.host()
              + " port "
              + config.port()
              + " ("
              + Objects.requireNonNullElse(e.getCause(), e).getMessage()
              + "); see [http] in the site file");
      return false;
    }
  }

  private Router router(Vertx vertx) {
    Page page = new Page();
    Buffer open = Buffer.buffer(page.dashboard(false));
    Buffer locked = Buffer.buffer(page.dashboard(true));
    Guard guard = new Guard(config);
    Router router = Router.router(vertx);
    router
        .route()
        .handler(
            request -> {
              request.response().headers().addAll(HEADERS);
              request.next();
            });
    // The page holds nothing of the site, and is where the token is typed in.
    router
        .route("/")
        .method(HttpMethod.GET)
        .method(HttpMethod.HEAD)
        .handler(
            request ->
                answer(
                    request,
                    "text/html; charset=utf-8",
                    guard.isLocal(request.request()) ? open : locked));
    router.route().handler(guard);
    router.route("/healthz").method(HttpMethod.GET).method(HttpMethod.HEAD).handler(this::health);
    router.get("/metrics").blockingHandler(ifStillWanted(this::metrics));
    router.get("/api/site").blockingHandler(json(api::site));
    router.get("/api/nodes/:name").blockingHandler(json(api::node));
    router.get("/api/series").blockingHandler(json(api::series));
    router.get("/api/incidents").blockingHandler(json(api::incidents));
    router.get("/api/incidents/:id").blockingHandler(json(api::incident));
    router.post("/api/incidents/:id/acknowledge").blockingHandler(json(api::acknowledge));
    router.post("/api/incidents/:id/accept").blockingHandler(json(api::accept));
    router.route().failureHandler(WebServer::refuse);
    for (int status : List.of(400, 404, 405)) {
      router.errorHandler(
          status,
          request ->
              refuse(
                  request,
                  status,
                  HttpResponseStatus.valueOf(status).reasonPhrase().toLowerCase(Locale.ROOT)));
    }
    return router;
  }

  private void metrics(RoutingContext request) {
    answer(
        request,
        Metrics.CONTENT_TYPE,
        Buffer.buffer(Metrics.of(api.overview(), gateway.illness().isEmpty(), db.usedBytes())));
  }

  private void health(RoutingContext request) {
    Optional<String> illness = gateway.illness();
    request.response().setStatusCode(illness.isEmpty() ? 200 : 503);
    answer(request, Json.object("healthy", illness.isEmpty(), "problem", illness.orElse(null)));
  }

  private static Handler<RoutingContext> json(Function<RoutingContext, Object> document) {
    return ifStillWanted(request -> answer(request, document.apply(request)));
  }

  /** Requests wait for the one thread, and their senders may have been sent away meanwhile. */
  private static Handler<RoutingContext> ifStillWanted(Handler<RoutingContext> handler) {
    return request -> {
      if (!request.response().closed()) {
        handler.handle(request);
      }
    };
  }

  private static void refuse(RoutingContext request) {
    Throwable failure = request.failure();
    if (failure instanceof HttpException refusal) {
      refuse(
          request,
          refusal.getStatusCode(),
          Objects.requireNonNullElse(refusal.getPayload(), "bad request"));
    } else if (failure instanceof InputException) {
      refuse(request, 400, String.valueOf(failure.getMessage()));
    } else if (failure instanceof DatabaseException) {
      refuse(request, 503, "the database cannot be used at present");
    } else if (request.statusCode() / 100 == 4) {
      refuse(request, request.statusCode(), "bad request");
    } else {
      Logger.error(failure, "a request to the dashboard has failed");
      refuse(request, 500, "the gateway's log says what went wrong");
    }
  }

  private static void refuse(RoutingContext request, int status, String why) {
    request.response().setStatusCode(status);
    answer(request, Json.object("error", why));
  }

  private static void answer(RoutingContext request, Object document) {
    answer(request, "application/json", Buffer.buffer(Json.text(document)));
  }

  private static void answer(RoutingContext request, String type, Buffer body) {
    request.response().putHeader("Content-Type", type).end(body);
  }
}
