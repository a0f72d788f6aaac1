package org.motewatch.testbed.proxy;

import static org.assertj.core.api.Assertions.assertThat;
import static org.motewatch.protocol.time.Micros.DAY;
import static org.motewatch.protocol.time.Micros.HOUR;
import static org.motewatch.protocol.time.Micros.MINUTE;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Isolated;
import org.motewatch.agent.core.proxy.Message;
import org.motewatch.agent.core.proxy.Skip;
import org.motewatch.agent.source.Source;
import org.motewatch.gateway.core.news.Finding;
import org.motewatch.gateway.core.news.Kind;
import org.motewatch.gateway.core.news.Verdict;
import org.motewatch.testbed.field.Mosquitto;
import org.motewatch.testbed.proxy.ZigbeeHouse.Mishap;
import org.motewatch.testbed.proxy.ZigbeeHouse.Trouble;

/** Every message goes through Mosquitto and the proxy's own source. Only the clock is simulated. */
@Timeout(300)
@Isolated
class FortnightIT {
  private static final int DAYS = 14;
  private static final int AT_ONCE = 500;
  private static final List<Mishap> MISHAPS =
      List.of(
          new Mishap(Trouble.STUCK, 5, 4 * DAY + 9 * HOUR, 6 * DAY),
          new Mishap(Trouble.DRIFT, 12, 6 * DAY + 20 * HOUR, 10 * DAY),
          new Mishap(Trouble.DEAD_BATTERY, 22, 9 * DAY + 3 * HOUR, DAYS * DAY),
          new Mishap(Trouble.OPEN_WINDOW, 31, 11 * DAY + 14 * HOUR, 11 * DAY + 19 * HOUR));

  @TempDir Path folder;

  @Test
  void eightyRoomsGiveHardlyAFalseFaultAndEachMishapItsVerdict() throws Exception {
    ProxiedSite site = live(new ZigbeeHouse(80, 100).live(DAYS * DAY, MISHAPS));

    assertThat(site.devices()).hasSize(80);
    assertThat(site.skips).isEmpty();
    assertThat(MISHAPS)
        .map(
            mishap ->
                site.findings().stream()
                    .filter(one -> isAbout(one, mishap))
                    .map(Finding::kind)
                    .collect(Collectors.toSet()))
        .containsExactly(
            Set.of(Kind.STUCK), Set.of(Kind.DRIFT), Set.of(Kind.SILENT), Set.of(Kind.LOCAL));
    assertThat(site.findings())
        .filteredOn(
            one ->
                one.verdict() == Verdict.FAULT
                    && MISHAPS.stream().noneMatch(mishap -> isAbout(one, mishap)))
        .hasSizeLessThanOrEqualTo(DAYS);
  }

  private ProxiedSite live(List<ZigbeeHouse.Publication> publications) throws Exception {
    BlockingQueue<Message> arrived = new LinkedBlockingQueue<>();
    try (Mosquitto broker = new Mosquitto(folder)) {
      ProxiedSite site =
          new ProxiedSite(
              folder, "sources = [{ type = 'zigbee2mqtt', url = '" + broker.url + "' }]");
      broker.client().retain(Map.of("zigbee2mqtt/gone", "{\"temperature\":20}"));
      Source.Sink sink =
          new Source.Sink() {
            @Override
            public void heard(Message message) {
              arrived.add(message);
            }

            @Override
            public void skipped(Skip why) {
              site.skipped(why);
            }
          };
      Source source =
          site.agent()
              .sources()
              .get(0)
              .open(site.agent().station().profiles(), folder, MINUTE, sink);
      try (source) {
        site.heard(arrived.take());
        for (int from = 0; from < publications.size(); from += AT_ONCE) {
          List<ZigbeeHouse.Publication> some =
              publications.subList(from, Math.min(publications.size(), from + AT_ONCE));
          broker
              .client()
              .publish(
                  some.stream().map(one -> Map.entry(one.topic(), one.payload())).toList(), false);
          for (ZigbeeHouse.Publication publication : some) {
            site.runUntil(publication.time());
            site.heard(arrived.take());
          }
        }
      }
      site.runUntil(DAYS * DAY);
      return site;
    }
  }

  private static boolean isAbout(Finding finding, Mishap mishap) {
    long start = finding.start() - ProxiedSite.START;
    return finding.nodes().equals(List.of(ZigbeeHouse.nameOf(mishap.room())))
        && start > mishap.from() - 3 * HOUR
        && start < mishap.until() + HOUR;
  }
}
