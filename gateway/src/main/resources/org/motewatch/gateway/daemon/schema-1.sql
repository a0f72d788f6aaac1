-- Times are microseconds since 1970 UTC, and ends are inclusive.
CREATE TABLE facts (name TEXT PRIMARY KEY, value INTEGER NOT NULL);

-- Every record once, as it came over the wire. A row with no payload is a time of judging.
CREATE TABLE journal (id INTEGER PRIMARY KEY AUTOINCREMENT, time INTEGER NOT NULL, payload BLOB);

-- The core's state after journal_id, deflated, and the plan under which it was made.
CREATE TABLE snapshot (
  id INTEGER PRIMARY KEY CHECK (id = 1),
  journal_id INTEGER NOT NULL,
  time INTEGER NOT NULL,
  plan TEXT NOT NULL,
  state BLOB NOT NULL);

CREATE TABLE incidents (
  id INTEGER PRIMARY KEY,
  verdict TEXT NOT NULL,
  kind TEXT NOT NULL,
  nodes TEXT NOT NULL,
  channels TEXT NOT NULL,
  start_time INTEGER NOT NULL,
  end_time INTEGER,
  decided INTEGER NOT NULL,
  confidence REAL NOT NULL,
  reason TEXT NOT NULL,
  withdrawn INTEGER NOT NULL);

-- The readings that each incident's verdict applies to. A limit spares the values on its good side.
CREATE TABLE coverage (
  incident INTEGER NOT NULL,
  node TEXT NOT NULL,
  channel TEXT NOT NULL,
  from_time INTEGER NOT NULL,
  to_time INTEGER NOT NULL,
  spared_low REAL,
  spared_high REAL,
  decided INTEGER NOT NULL);
CREATE INDEX coverage_by_end ON coverage (to_time);

CREATE TABLE ranges (
  node TEXT NOT NULL,
  channel TEXT NOT NULL,
  from_time INTEGER NOT NULL,
  to_time INTEGER NOT NULL,
  low REAL,
  high REAL,
  slope REAL,
  status TEXT NOT NULL);
CREATE INDEX ranges_by_end ON ranges (to_time);

CREATE TABLE health (
  node TEXT PRIMARY KEY,
  restarts INTEGER NOT NULL,
  dropped_windows INTEGER NOT NULL,
  sensor_errors INTEGER NOT NULL,
  refused_frames INTEGER NOT NULL);

CREATE TABLE refusals (reason TEXT PRIMARY KEY, count INTEGER NOT NULL);
