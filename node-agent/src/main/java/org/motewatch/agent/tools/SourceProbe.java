package org.motewatch.agent.tools;

import org.motewatch.agent.core.proxy.Message;
import org.motewatch.agent.core.proxy.Skip;
import org.motewatch.agent.daemon.AgentConfig;
import org.motewatch.agent.source.Source;
import org.motewatch.agent.source.SourceSpec;
import org.motewatch.profiles.port.Daemons;

/** Listens to one of a proxy's sources until it hears a device. */
final class SourceProbe implements Source.Sink {
  private static final long LOOK_MILLIS = 50;

  private volatile String device = "";
  private volatile String skipped = "";

  private SourceProbe() {}

  static void check(SourceSpec spec, AgentConfig node, long patience, Findings findings)
      throws InterruptedException {
    SourceProbe probe = new SourceProbe();
    long giveUp = Daemons.micros() + patience;
    try (Source source =
        spec.open(node.station().profiles(), node.base(), node.core().period(), probe)) {
      while (probe.device.isEmpty() && source.problem().isEmpty() && Daemons.micros() < giveUp) {
        Thread.sleep(LOOK_MILLIS);
      }
      if (!probe.device.isEmpty()) {
        findings.fine(spec + " has a device called " + probe.device);
      } else if (!source.problem().isEmpty()) {
        findings.problem(spec + ": " + source.problem());
      } else if (!probe.skipped.isEmpty()) {
        findings.problem(spec + " has only given messages that are skipped: " + probe.skipped);
      } else {
        findings.fine(spec + " is open, and no device has spoken yet");
      }
    }
  }

  @Override
  public void heard(Message message) {
    device = message.device();
  }

  @Override
  public void skipped(Skip why) {
    skipped = why.toString();
  }
}
