package org.motewatch.gateway.core.alarm;

import java.util.function.Consumer;
import java.util.function.LongSupplier;
import org.motewatch.gateway.core.news.News;
import org.motewatch.gateway.core.plan.SitePlan;

/** What all alarms share. {@code incidentIds} gives a new one at each call. */
record AlarmOutput(
    SitePlan plan, LongSupplier incidentIds, Consumer<News> news, LongSupplier clock) {
  long now() {
    return clock.getAsLong();
  }

  void publish(News item) {
    news.accept(item);
  }
}
