-- Times are microseconds since 1970 UTC, and ends are inclusive.
CREATE TABLE facts (name TEXT PRIMARY KEY, value INTEGER NOT NULL);

-- Every record once, as it came over the wire. A row with no payload is a time of judging.
CREATE TABLE journal (id INTEGER PRIMARY KEY AUTOINCREMENT, time INTEGER NOT NULL, payload BLOB);

-- The core's state after journal_id, as the ids of its pages, and the plan under which it was made.
CREATE TABLE snapshot (
  id INTEGER PRIMARY KEY CHECK (id = 1),
  journal_id INTEGER NOT NULL,
  time INTEGER NOT NULL,
  plan TEXT NOT NULL,
  state BLOB NOT NULL);

-- Deflated state: the snapshot's, and what the core needs to judge a stretch again.
CREATE TABLE pages (id INTEGER PRIMARY KEY, bytes BLOB NOT NULL);

-- nodes and channels are JSON arrays. The three acts are what the rule base was given.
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
  spatial REAL NOT NULL,
  temporal REAL NOT NULL,
  attribute REAL NOT NULL,
  changed INTEGER NOT NULL,
  withdrawn INTEGER NOT NULL DEFAULT 0,
  part_of INTEGER NOT NULL DEFAULT 0,
  acknowledged INTEGER,
  accepted INTEGER,
  stage TEXT AS (CASE WHEN withdrawn THEN 'withdrawn' WHEN end_time IS NULL THEN 'open' ELSE 'ended' END),
  -- The stage and verdict that the alerts have caught up with.
  told_stage TEXT,
  told_verdict TEXT,
  -- When the last alert of its own was raised, and all the verdicts that its alerts have had.
  told_at INTEGER,
  told_as TEXT NOT NULL DEFAULT '');
CREATE INDEX incidents_by_start ON incidents (start_time);
CREATE INDEX incidents_by_end ON incidents (end_time);
CREATE INDEX incidents_open ON incidents (start_time) WHERE stage = 'open';
CREATE INDEX incidents_untold ON incidents (id) WHERE told_stage IS NOT stage OR told_verdict IS NOT verdict;
CREATE INDEX incidents_by_alert ON incidents (told_at);

CREATE TABLE involved (
  node TEXT NOT NULL,
  incident INTEGER NOT NULL REFERENCES incidents ON DELETE CASCADE,
  PRIMARY KEY (incident, node)) WITHOUT ROWID;
CREATE INDEX involved_by_node ON involved (node);

-- The readings that each incident's verdict applies to. A limit spares the values on its good side.
CREATE TABLE coverage (
  incident INTEGER NOT NULL,
  channel INTEGER NOT NULL,
  from_time INTEGER NOT NULL,
  to_time INTEGER NOT NULL,
  spared_low REAL,
  spared_high REAL,
  decided INTEGER NOT NULL);
CREATE INDEX coverage_by_channel ON coverage (channel, to_time);

-- No band or coverage of it is longer than longest, which bounds a search by time.
CREATE TABLE channels (
  id INTEGER PRIMARY KEY,
  node TEXT NOT NULL,
  name TEXT NOT NULL,
  longest INTEGER NOT NULL DEFAULT 0,
  UNIQUE (node, name));

-- Each channel's rows lie together, so a year of one is read from few pages.
CREATE TABLE bands (
  channel INTEGER NOT NULL,
  to_time INTEGER NOT NULL,
  serial INTEGER NOT NULL,
  length INTEGER NOT NULL,
  low REAL,
  high REAL,
  slope REAL,
  gap INTEGER NOT NULL,
  PRIMARY KEY (channel, to_time, serial)) WITHOUT ROWID;

-- The ranges that have not been replaced yet. An assumed one has no end, and a gap no low or high.
CREATE TABLE standing (
  channel INTEGER NOT NULL,
  from_time INTEGER NOT NULL,
  to_time INTEGER,
  low REAL,
  high REAL,
  slope REAL);
CREATE INDEX standing_by_channel ON standing (channel);

CREATE VIEW ranges AS
  SELECT node, name AS channel, to_time - length AS from_time, to_time, low, high, slope,
    CASE WHEN gap THEN 'gap' ELSE 'confirmed' END AS status
  FROM bands JOIN channels ON channels.id = bands.channel
  UNION ALL
  SELECT node, name, from_time, to_time, low, high, slope,
    CASE WHEN low IS NULL THEN 'gap' ELSE 'confirmed' END
  FROM standing JOIN channels ON channels.id = standing.channel WHERE to_time IS NOT NULL;

-- patience is how long the node may stay quiet. neighbours is a JSON array.
CREATE TABLE nodes (
  name TEXT PRIMARY KEY,
  heard INTEGER,
  reports INTEGER NOT NULL,
  in_time REAL,
  bytes INTEGER NOT NULL,
  airtime INTEGER NOT NULL,
  patience INTEGER NOT NULL,
  neighbours TEXT NOT NULL);

-- The nodes that a proxy speaks for, which the plan does not list.
CREATE TABLE devices (number INTEGER PRIMARY KEY, name TEXT NOT NULL UNIQUE);

CREATE TABLE health (
  node TEXT PRIMARY KEY,
  restarts INTEGER NOT NULL,
  dropped_windows INTEGER NOT NULL,
  sensor_errors INTEGER NOT NULL,
  refused_frames INTEGER NOT NULL);

CREATE TABLE refusals (reason TEXT PRIMARY KEY, count INTEGER NOT NULL);

-- What the running gateway cannot do at present, such as reach its radio.
CREATE TABLE troubles (subject TEXT PRIMARY KEY, problem TEXT NOT NULL);

-- The last day's alerts, by which flapping is recognised.
CREATE TABLE alerts (subject TEXT NOT NULL, event TEXT NOT NULL, time INTEGER NOT NULL);
CREATE INDEX alerts_by_subject ON alerts (subject, time);

-- An alert stays here until its webhook or the broker has taken it.
CREATE TABLE deliveries (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  outlet TEXT NOT NULL,
  incident INTEGER NOT NULL,
  event TEXT NOT NULL,
  time INTEGER NOT NULL,
  body TEXT NOT NULL);
CREATE INDEX deliveries_by_outlet ON deliveries (outlet, id);
CREATE INDEX deliveries_of_repeats ON deliveries (incident) WHERE event = 'repeat';

-- The topics that the broker retains for this site, so that those of a removed node can be cleared.
CREATE TABLE retained (topic TEXT PRIMARY KEY) WITHOUT ROWID;
