package org.motewatch.gateway.daemon;

import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.motewatch.gateway.core.news.News;
import org.motewatch.protocol.seal.Refusal;

/** What goes into the store in one transaction, so that records and what came of them agree. */
final class Changes {
  final List<Store.Entry> journal = new ArrayList<>();
  final List<News> news = new ArrayList<>();

  /** Since the last that were stored. */
  final Map<Refusal, Long> refusals = new EnumMap<>(Refusal.class);

  Store.@Nullable Saved snapshot;
  long snapshotTime;

  boolean isEmpty() {
    return journal.isEmpty() && news.isEmpty() && refusals.isEmpty() && snapshot == null;
  }
}
