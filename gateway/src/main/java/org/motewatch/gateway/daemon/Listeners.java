package org.motewatch.gateway.daemon;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.TreeMap;
import java.util.function.Consumer;
import org.motewatch.profiles.bridge.Address;
import org.motewatch.profiles.port.PortName;
import org.motewatch.profiles.port.ReturnAddresses;
import org.motewatch.profiles.station.Inbox;
import org.motewatch.profiles.station.StationFile;
import org.motewatch.profiles.trace.TraceWriter;
import org.motewatch.protocol.link.Station;

/**
 * All the gateway's radios and TCP ports, and the way back to each node. Only the loop calls it.
 */
final class Listeners implements AutoCloseable {

  private final List<StationFile.Attachment> attachments;
  private final Inbox inbox;
  private final List<Listener> open = new ArrayList<>();
  private final ReturnAddresses addresses = new ReturnAddresses();
  private final Map<Integer, Address> proven = new HashMap<>();

  Listeners(List<StationFile.Attachment> attachments, Inbox inbox) {
    this.attachments = attachments;
    this.inbox = inbox;
  }

  /** Each frame becomes an input that gives it to the core. */
  void open(DurableCore core, Optional<Path> traceFile) {
    for (StationFile.Attachment attachment : attachments) {
      int port = open.size();
      boolean isTcp = attachment.port().sort() == PortName.Sort.TCP;
      TraceWriter trace =
          isTcp
              ? TraceWriter.NONE
              : attachment.trace(
                  traceFile.map(file -> port == 0 ? file : Path.of(file + "." + port)));
      // A radio cannot be asked to wait, and a connection can.
      Consumer<Runnable> post = isTcp ? inbox::postWhenThereIsRoom : inbox::post;
      open.add(
          Listener.open(
              attachment,
              trace,
              (source, frame) ->
                  post.accept(() -> learn(port, source, frame, core.receive(port, frame)))));
    }
  }

  void send(int port, int link, byte[] frame) {
    open.get(port).send(addresses.of(link, frame), frame);
  }

  void flush() {
    open.forEach(Listener::flush);
  }

  long junkBytes() {
    return open.stream().mapToLong(Listener::junkBytes).sum();
  }

  /** Of each, by its name; empty for one that works. */
  Map<String, String> problems() {
    Map<String, String> problems = new TreeMap<>();
    for (int port = 0; port < open.size(); port++) {
      problems.put("radio on " + attachments.get(port).port(), open.get(port).problem());
    }
    return problems;
  }

  @Override
  public void close() {
    inbox.stop();
    open.forEach(Listener::close);
  }

  private void learn(int port, Address source, byte[] frame, OptionalInt link) {
    addresses.learn(link, source, frame);
    if (link.isPresent()
        && !Station.isGreeting(frame)
        && !source.equals(proven.put(link.getAsInt(), source))) {
      open.get(port).proven(source, link.getAsInt());
    }
  }
}
