package org.motewatch.lab.experiment;

import static org.motewatch.protocol.time.Micros.HOUR;
import static org.motewatch.protocol.time.Micros.MINUTE;

import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.motewatch.gateway.core.plan.Reasoning;
import org.motewatch.gateway.core.plan.Stage;
import org.motewatch.gateway.rules.RuleFile;
import org.motewatch.lab.results.Results;
import org.motewatch.lab.score.Score;
import org.motewatch.lab.score.Truth;
import org.motewatch.lab.trial.Planter;
import org.motewatch.lab.trial.Trial;
import org.motewatch.testbed.generate.Climate;
import org.motewatch.testbed.generate.QuietSite;
import org.motewatch.testbed.replay.Tuning;

/**
 * CCFS's experiment: a share of the nodes is faulty at once. Its measures are over the readings.
 */
public final class FaultyNodes {
  private static final String MEASURES = "sensitivity | specificity | false alarm rate | PPR | NPR";
  private static final String LEGEND =
      "In percent of readings. PPR: of those called faulty, the share that is. NPR: of the others, the share that is sound.";
  private static final List<Double> SHARES = List.of(0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7);
  private static final List<Integer> SIZES = List.of(50, 100, 200, 500);
  private static final List<Integer> GROUP_COUNTS = List.of(1, 3, 5, 7, 10);
  private static final double USUAL_SHARE = 0.4;

  private record Variant(String name, Reasoning reasoning) {}

  private final long seed;
  private final List<Variant> groupings;
  private final List<Variant> variants;

  public FaultyNodes(long seed) {
    Reasoning all = Tuning.defaults().reasoning();
    this.seed = seed;
    this.groupings =
        List.of(
            new Variant("all acts, RFCM", all),
            new Variant("all acts, plain FCM", all.without(Set.of(Stage.ROBUSTNESS))));
    this.variants =
        Stream.concat(
                groupings.stream(),
                Stream.of(
                    alone("spatial", "%s any any", "low"),
                    alone("temporal", "any %s any", "low|medium"),
                    alone("attribute", "any any %s", "low")))
            .toList();
  }

  /** A generated building, with a quiet day and then half a day more. */
  public Trial generated(int nodes) {
    return Trial.of(new QuietSite(Climate.BUILDING, nodes, 36 * HOUR, 2 * MINUTE, seed), 2);
  }

  public Results byShare(Trial quiet) {
    Results table =
        new Results(
            "Faulty nodes, of " + quiet.survey().nodes().size(),
            2,
            "faulty | method | " + MEASURES);
    for (double share : SHARES) {
      Trial trial = new Planter(quiet, seed).faultyNodes(share).plant();
      table.addEach(
          variants,
          variant ->
              row(Math.round(100 * share) + " %", variant.name(), trial, variant.reasoning()));
    }
    return table.note(LEGEND);
  }

  public Results byGroups(Trial quiet) {
    Results table =
        new Results("Groups, with 40 % of the nodes faulty", 2, "groups | method | " + MEASURES);
    Trial trial = new Planter(quiet, seed).faultyNodes(USUAL_SHARE).plant();
    for (int groups : GROUP_COUNTS) {
      table.addEach(
          groupings,
          variant ->
              row(
                  groups == 1 ? "own choice" : String.valueOf(groups),
                  variant.name(),
                  trial,
                  variant.reasoning().inGroups(groups)));
    }
    return table;
  }

  public Results bySize() {
    Results table =
        new Results(
            "Generated sites, with 40 % of the nodes faulty", 2, "nodes | method | " + MEASURES);
    for (int nodes : SIZES) {
      Trial trial = new Planter(generated(nodes), seed).faultyNodes(USUAL_SHARE).plant();
      table.addEach(
          groupings,
          variant -> row(String.valueOf(nodes), variant.name(), trial, variant.reasoning()));
    }
    return table;
  }

  /** A rule base that listens to one act. */
  private static Variant alone(String act, String terms, String faulty) {
    return new Variant(
        act + " act alone",
        Reasoning.by(
            RuleFile.parse(
                terms.replace("%s", faulty)
                    + " inferior\n"
                    + terms.replace("%s", "high")
                    + " superior")));
  }

  private static List<String> row(String setting, String method, Trial trial, Reasoning reasoning) {
    Score score = trial.run(Tuning.defaults().with(reasoning)).score();
    long found = score.count(Truth.FAULT, Truth.FAULT);
    long blamed = score.called(Truth.FAULT);
    long sound = score.readings() - score.labelled(Truth.FAULT);
    long cleared = sound - (blamed - found);
    return List.of(
        setting,
        method,
        Results.percent(Score.share(found, score.labelled(Truth.FAULT))),
        Results.percent(Score.share(cleared, sound)),
        Results.percent(Score.share(blamed - found, sound)),
        Results.percent(Score.share(found, blamed)),
        Results.percent(Score.share(cleared, score.readings() - blamed)));
  }
}
