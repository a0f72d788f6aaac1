-- The nodes and the severity that the alerts have caught up with. Acknowledging catches up too.
-- An alarm from before there were severities has none, and takes the first that it is given.
ALTER TABLE incidents ADD COLUMN told_nodes TEXT;
ALTER TABLE incidents ADD COLUMN told_severity REAL;
-- When it was last told as a new or a worse alarm. The pauses between its reminders grow from then.
ALTER TABLE incidents ADD COLUMN alarmed_at INTEGER;
UPDATE incidents SET told_nodes = nodes, alarmed_at = iif(kind = 'limit', told_at, NULL) WHERE told_stage = 'open';
DROP INDEX incidents_untold;
CREATE INDEX incidents_untold ON incidents (id)
  WHERE told_stage IS NOT stage OR told_verdict IS NOT verdict OR (stage = 'open' AND told_nodes IS NOT nodes);

-- The outlets that have been given an alert of each incident. The empty name stands for those of an earlier version.
CREATE TABLE heard (
  incident INTEGER NOT NULL REFERENCES incidents ON DELETE CASCADE,
  outlet TEXT NOT NULL,
  PRIMARY KEY (incident, outlet)) WITHOUT ROWID;
INSERT INTO heard SELECT id, '' FROM incidents WHERE told_at NOT NULL;

-- The outlets at the last start. Two bytes of a hash of the address recognise one that is renamed.
CREATE TABLE outlets (name TEXT PRIMARY KEY, fingerprint TEXT NOT NULL);

-- When each outlet with a daily limit has taken a message in the last day, by the wall clock.
CREATE TABLE sent (outlet TEXT NOT NULL, time INTEGER NOT NULL);

-- untaken is 1 for an alarm until any outlet has taken it. An urgent alert is not held to save messages.
ALTER TABLE deliveries ADD COLUMN subject TEXT NOT NULL DEFAULT '';
ALTER TABLE deliveries ADD COLUMN urgent INTEGER NOT NULL DEFAULT 0;
ALTER TABLE deliveries ADD COLUMN untaken INTEGER NOT NULL DEFAULT 0;
UPDATE deliveries SET urgent = 1, untaken = 1 WHERE event = 'start' AND body ->> 'priority' = 5;
DROP INDEX deliveries_of_repeats;
CREATE INDEX deliveries_by_incident ON deliveries (incident);
CREATE INDEX deliveries_by_subject ON deliveries (subject);
CREATE INDEX deliveries_untaken ON deliveries (time) WHERE untaken;

-- The troubles that have been told, and whose end has not. nodes is a JSON array.
CREATE TABLE told_troubles (
  subject TEXT PRIMARY KEY,
  problem TEXT NOT NULL,
  nodes TEXT NOT NULL,
  blocks_limit INTEGER NOT NULL,
  since INTEGER NOT NULL,
  told_at INTEGER NOT NULL);
