package org.motewatch.gateway.core.incident;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.motewatch.gateway.core.news.Finding;
import org.motewatch.gateway.core.news.Span;

/** What judging some windows has produced. Cases go by keys that their content determines. */
public final class Conclusions {
  /** A case's verdict applies to a span since the judging of a window. */
  public record Stroke(long window, String key, Span span) {}

  /** The latest word on a case; null where it was withdrawn. */
  record Latest(long window, @Nullable Finding finding) {}

  final Map<String, Latest> cases = new LinkedHashMap<>();

  /** The keys of withdrawn events, each with that of the event that took it in. */
  final Map<String, String> merges = new LinkedHashMap<>();

  final List<Stroke> strokes = new ArrayList<>();
  private final List<byte[]> notices = new ArrayList<>();
  private long window;

  public void beginWindow(long index) {
    window = index;
    notices.clear();
  }

  /** What the last window has to broadcast to the nodes. */
  public List<byte[]> notices() {
    return notices;
  }

  void state(String key, @Nullable Finding finding) {
    cases.put(key, new Latest(window, finding));
  }

  void forget(String key) {
    if (cases.remove(key) != null) {
      strokes.removeIf(stroke -> stroke.key().equals(key));
    }
  }

  void cover(String key, Span span) {
    strokes.add(new Stroke(window, key, span));
  }
}
