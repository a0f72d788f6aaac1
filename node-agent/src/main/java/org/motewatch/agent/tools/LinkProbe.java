package org.motewatch.agent.tools;

import java.security.SecureRandom;
import java.util.List;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.TimeUnit;
import org.motewatch.profiles.bridge.Address;
import org.motewatch.profiles.port.Daemons;
import org.motewatch.profiles.port.Radio;
import org.motewatch.profiles.station.StationFile;
import org.motewatch.profiles.trace.TraceWriter;
import org.motewatch.protocol.link.LinkHost;
import org.motewatch.protocol.link.Links;
import org.motewatch.protocol.link.Station;

/**
 * Brings a radio up and, on a node, shakes hands with the parent. It stores and sends no record.
 */
final class LinkProbe implements LinkHost {
  private static final long POLL_MILLIS = 20;

  private final BlockingQueue<byte[]> heard = new ArrayBlockingQueue<>(64);
  private final StationFile.Attachment attachment;
  private final Radio radio;
  private boolean greeted;

  private LinkProbe(StationFile.Attachment attachment) {
    this.attachment = attachment;
    this.radio =
        new Radio(
            attachment.port(),
            attachment.radio(),
            attachment.links().node(),
            TraceWriter.NONE,
            (source, frame) -> keep(frame));
  }

  static void check(StationFile.Attachment attachment, long patience, Findings findings)
      throws InterruptedException {
    LinkProbe probe = new LinkProbe(attachment);
    try (Radio radio = probe.radio.start()) {
      probe.await(patience);
      if (!radio.problem().isEmpty()) {
        findings.problem("radio on " + attachment.port() + ": " + radio.problem());
      } else if (!radio.isUp() && !probe.greeted) {
        findings.problem(
            "the radio on "
                + attachment.port()
                + " does not answer; check its wires and its profile");
      } else if (attachment.links().parents().isEmpty() || probe.greeted) {
        findings.fine(
            "the radio on "
                + attachment.port()
                + (probe.greeted ? " reaches the parent, which has this node's key" : " is ready"));
      } else {
        findings.problem(
            "the parent does not answer; check that it runs, is in range, is not of an older version, and has its file from the same 'motewatch provision'");
      }
    }
  }

  @Override
  public void transmit(int link, byte[] frame) {
    radio.send(Address.EVERYONE, frame);
  }

  private void keep(byte[] frame) {
    if (!heard.offer(frame)) {
      heard.clear();
    }
  }

  private void await(long patience) throws InterruptedException {
    Links own = attachment.links();
    Station station =
        new Station(
            new Links(own.node(), own.parents(), List.of(), own.noticeKey()),
            attachment.radio(),
            new SecureRandom(),
            this);
    long start = Daemons.micros();
    for (long now = 0;
        now < patience && !greeted && radio.problem().isEmpty();
        now = Daemons.micros() - start) {
      if (own.parents().isEmpty() && radio.isUp()) {
        return;
      }
      station.send(now);
      byte[] frame = heard.poll(POLL_MILLIS, TimeUnit.MILLISECONDS);
      greeted = frame != null && station.receive(frame, now).isPresent();
    }
  }
}
