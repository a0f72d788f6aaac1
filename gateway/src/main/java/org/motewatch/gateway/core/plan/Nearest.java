package org.motewatch.gateway.core.plan;

import java.util.Collection;
import java.util.Comparator;
import java.util.Locale;
import org.apache.commons.text.similarity.LevenshteinDistance;

/** Says which name an owner may have meant. */
public final class Nearest {
  private Nearest() {}

  /** The end of a sentence. */
  public static String hint(String word, Collection<String> valid) {
    String lower = word.toLowerCase(Locale.ROOT);
    return valid.stream()
        .min(
            Comparator.comparing(
                    (String other) ->
                        lower.length() < 3 || !other.toLowerCase(Locale.ROOT).startsWith(lower))
                .thenComparingInt(
                    other ->
                        LevenshteinDistance.getDefaultInstance()
                            .apply(lower, other.toLowerCase(Locale.ROOT))))
        .map(other -> "the nearest is '" + other + "'")
        .orElse("there are none");
  }
}
