package org.motewatch.testbed.proxy;

import static org.assertj.core.api.Assertions.assertThat;
import static org.motewatch.protocol.time.Micros.DAY;
import static org.motewatch.protocol.time.Micros.MINUTE;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.TreeSet;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.motewatch.agent.core.proxy.Message;
import org.motewatch.gateway.core.news.Finding;
import org.motewatch.gateway.core.news.News;
import org.motewatch.gateway.views.Cells;
import org.motewatch.site.table.Tables;
import org.motewatch.testbed.generate.Greenhouse;
import org.motewatch.testbed.generate.Mishap;
import org.motewatch.testbed.replay.Progress;
import org.motewatch.testbed.replay.Replay;
import org.motewatch.testbed.replay.Tuning;

class MotesTest {
  private static final Greenhouse SITE = new Greenhouse(9, 3 * DAY, MINUTE, 1);
  private static final int READINGS = 10;

  @TempDir Path folder;

  @Test
  void readingsThatComeTenAtATimeGiveTheIncidentsOfReplay() throws IOException {
    List<Mishap> story = SITE.story();
    StringBuilder table = new StringBuilder("time,node,temperature,humidity\n");
    ProxiedSite site =
        new ProxiedSite(
            folder, 8, "sources = [{ type = 'tinyos', port = '/dev/null', map = 'oscilloscope' }]");
    List<Map.Entry<Long, Message>> sent = new ArrayList<>();
    Map<Integer, List<Map<String, Double>>> gathered = new HashMap<>();
    SITE.generate(
        story,
        (time, mote, values) -> {
          table.append(Cells.time(time) + "," + mote + "," + values[0] + "," + values[1] + "\n");
          List<Map<String, Double>> samples =
              gathered.computeIfAbsent(mote, any -> new ArrayList<>());
          samples.add(
              new TreeMap<>(Map.of("temperature", values[0], "humidity", values[1]))
                  .descendingMap());
          if (samples.size() == READINGS) {
            sent.add(
                Map.entry(
                    time + MINUTE,
                    new Message.Samples(String.valueOf(mote), MINUTE, gathered.remove(mote), "")));
          }
        });

    for (Map.Entry<Long, Message> message : sent) {
      site.runUntil(message.getKey() - ProxiedSite.START);
      site.heard(message.getValue());
    }

    List<Finding> expected =
        new Replay(
                Tables.of(Files.writeString(folder.resolve("readings.csv"), table)),
                Optional.empty(),
                Tuning.defaults(),
                folder.resolve("replay"))
            .run(Progress.SILENT).incidents().stream().map(News.Incident::finding).toList();
    assertThat(expected).hasSizeGreaterThanOrEqualTo(story.size());
    assertThat(site.findings().stream().map(MotesTest::gist))
        .isEqualTo(expected.stream().map(MotesTest::gist).toList());
  }

  private static String gist(Finding finding) {
    return finding.kind()
        + " "
        + new TreeSet<>(finding.nodes())
        + finding.channels()
        + " "
        + Cells.time(finding.start())
        + " "
        + Cells.time(finding.end());
  }
}
