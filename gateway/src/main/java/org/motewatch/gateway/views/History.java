package org.motewatch.gateway.views;

import java.util.List;
import org.motewatch.gateway.core.news.News;

/** What the gateway has concluded, as it stands now. */
public interface History {
  /** Those that have not been withdrawn, by their start. */
  List<News.Incident> incidents();

  ChannelVerdicts verdicts(String node, String channel);
}
