-- Each channel's last reading. lost is when its sensor was found to give none any more.
CREATE TABLE readings (channel INTEGER PRIMARY KEY, time INTEGER, value REAL, lost INTEGER);

-- How far an alarm's worst reading is past its limit, in notable changes.
ALTER TABLE incidents ADD COLUMN severity REAL NOT NULL DEFAULT 0;
