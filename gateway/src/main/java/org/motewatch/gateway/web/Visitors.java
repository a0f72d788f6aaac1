package org.motewatch.gateway.web;

import io.vertx.core.Handler;
import io.vertx.core.http.HttpConnection;
import io.vertx.core.http.HttpServerRequest;
import io.vertx.core.net.impl.ConnectionBase;
import java.util.LinkedHashSet;
import java.util.Set;

/**
 * The dashboard's connections. They share the process's files and memory with the nodes, so there
 * are only so many, and the one that has asked nothing for longest makes way. Only the network's
 * thread calls it.
 */
final class Visitors {
  /** A browser opens six. */
  private static final int MOST = 64;

  private final Set<HttpConnection> idlestFirst = new LinkedHashSet<>();

  void admit(HttpConnection connection) {
    if (idlestFirst.size() == MOST) {
      sendAway(idlestFirst.iterator().next());
    }
    idlestFirst.add(connection);
    connection.closeHandler(closed -> idlestFirst.remove(connection));
  }

  /** Unless it asks for more before it has read its last answer, which would pile up here. */
  void serve(HttpServerRequest request, Handler<HttpServerRequest> handler) {
    HttpConnection connection = request.connection();
    if (request.response().writeQueueFull()) {
      sendAway(connection);
    } else if (idlestFirst.remove(connection)) {
      idlestFirst.add(connection);
      handler.handle(request);
    }
  }

  /** The connection's own closing would wait for unread answers to leave. */
  @SuppressWarnings("FutureReturnValueIgnored")
  private void sendAway(HttpConnection connection) {
    idlestFirst.remove(connection);
    ((ConnectionBase) connection).channel().pipeline().firstContext().close();
  }
}
