package org.motewatch.gateway.store;

import java.util.HashMap;
import java.util.Map;

/** The table of channels, as its only writer knows it. */
final class Channels {
  private record Name(String node, String channel) {}

  private record Known(long id, long longest) {}

  private final Database db;
  private final Map<Name, Known> known = new HashMap<>();

  Channels(Database db) {
    this.db = db;
  }

  /** The channel's id. It now has a row of this length. */
  long id(String node, String channel, long length) {
    Name name = new Name(node, channel);
    Known one = known.get(name);
    if (one == null || one.longest() < length) {
      // With some to spare, so that a slightly longer row costs no write.
      one =
          db.list(
                  "INSERT INTO channels (node, name, longest) VALUES (?1, ?2, ?3) ON CONFLICT DO UPDATE SET longest = max(longest, ?3) RETURNING id, longest",
                  row -> new Known(row.getLong(1), row.getLong(2)),
                  node,
                  channel,
                  length + length / 4)
              .get(0);
      known.put(name, one);
    }
    return one.id();
  }

  /** A transaction was rolled back. */
  void forget() {
    known.clear();
  }
}
