package org.motewatch.testbed.replay;

import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.motewatch.gateway.core.plan.LimitRule;
import org.motewatch.gateway.core.plan.Reasoning;
import org.motewatch.gateway.rules.RuleFile;
import org.motewatch.profiles.InputException;
import org.motewatch.profiles.Profiles;
import org.motewatch.protocol.record.Scheme;
import org.motewatch.testbed.sim.Contender;

/**
 * The settings of a simulated site.
 *
 * @param window in samples
 * @param tolerances by channel, in place of the profiles'
 */
public record Tuning(
    Profiles profiles,
    String radio,
    Contender scheme,
    int window,
    int theta,
    Map<String, Double> tolerances,
    List<LimitRule> limits,
    Reasoning reasoning,
    double loss,
    boolean collisions,
    long seed) {

  public static final int DEFAULT_WINDOW = 8;
  public static final int DEFAULT_THETA = 2;
  public static final int LARGEST_WINDOW = 10_000;

  /** Beyond this, hardly any exchange of two frames succeeds. */
  public static final double GREATEST_LOSS = 0.8;

  public Tuning {
    if (window < 1 || window > LARGEST_WINDOW) {
      throw new InputException("--window must be from 1 to " + LARGEST_WINDOW + " samples");
    } else if (theta < 0 || theta > LARGEST_WINDOW) {
      throw new InputException("--theta must be from 0 to " + LARGEST_WINDOW);
    } else if (!(loss >= 0 && loss <= GREATEST_LOSS)) {
      throw new InputException(
          "--loss must be from 0 to " + GREATEST_LOSS + ", as a share of all frames");
    }
    tolerances.forEach(
        (channel, tolerance) -> {
          if (!(tolerance >= 1e-9 && tolerance <= 1e9)) {
            throw new InputException(
                "the tolerance of " + channel + " must be a positive number, from 1e-9 to 1e9");
          }
        });
  }

  public static Tuning defaults() {
    return new Tuning(
        Profiles.builtIn(),
        "paper",
        new Contender.BuiltIn(Scheme.STANDING),
        DEFAULT_WINDOW,
        DEFAULT_THETA,
        Map.of(),
        List.of(),
        Reasoning.by(RuleFile.builtIn()),
        0,
        false,
        1);
  }

  public Tuning with(Contender other) {
    return changed(copy -> copy.scheme = other);
  }

  public Tuning with(Reasoning other) {
    return changed(copy -> copy.reasoning = other);
  }

  public Tuning with(Profiles others) {
    return changed(copy -> copy.profiles = others);
  }

  public Tuning on(String otherRadio) {
    return changed(copy -> copy.radio = otherRadio);
  }

  public Tuning inWindowsOf(int samples) {
    return changed(copy -> copy.window = samples);
  }

  public Tuning withTheta(int other) {
    return changed(copy -> copy.theta = other);
  }

  public Tuning losing(double share) {
    return changed(copy -> copy.loss = share);
  }

  public Tuning colliding() {
    return changed(copy -> copy.collisions = true);
  }

  private Tuning changed(Consumer<Copy> change) {
    Copy copy = new Copy();
    change.accept(copy);
    return new Tuning(
        copy.profiles,
        copy.radio,
        copy.scheme,
        copy.window,
        copy.theta,
        tolerances,
        limits,
        copy.reasoning,
        copy.loss,
        copy.collisions,
        seed);
  }

  private final class Copy {
    Profiles profiles = Tuning.this.profiles;
    String radio = Tuning.this.radio;
    Contender scheme = Tuning.this.scheme;
    int window = Tuning.this.window;
    int theta = Tuning.this.theta;
    Reasoning reasoning = Tuning.this.reasoning;
    double loss = Tuning.this.loss;
    boolean collisions = Tuning.this.collisions;
  }
}
