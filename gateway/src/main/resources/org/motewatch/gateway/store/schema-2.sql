-- Each channel's last reading. lost is when its sensor was found to give none any more.
CREATE TABLE readings (channel INTEGER PRIMARY KEY, time INTEGER, value REAL, lost INTEGER);

-- Every reading that a report has carried as its last. Those that left their range are in bands.
CREATE TABLE past_readings (
  channel INTEGER NOT NULL,
  time INTEGER NOT NULL,
  value REAL NOT NULL,
  PRIMARY KEY (channel, time)) WITHOUT ROWID;

-- How far an alarm's worst reading is past its limit, in notable changes.
ALTER TABLE incidents ADD COLUMN severity REAL NOT NULL DEFAULT 0;
