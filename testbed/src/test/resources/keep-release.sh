#!/usr/bin/env bash
# Runs a built release for two minutes, and keeps what it stored for ReleasedFilesTest.
# Usage: keep-release.sh CHECKOUT NEW_FOLDER. It needs socat, sqlite3, Mosquitto and ports 17480 to 17485.
set -euo pipefail
release=$(realpath "$1")
mkdir "$2"
out=$(realpath "$2")
work=$(mktemp -d)
trap 'jobs -p | xargs -r kill; rm -rf "$work"' EXIT
cd "$work"
mkdir site
cd site

{
  cat <<'TOML'
name = "Nursery"
period = "1min"
heartbeat = "32min"
limits = ["temperature<2"]
clock = { start = 2026-05-04T00:00:00Z, speed = 300 }
http.port = 17480
radios.lan = { profile = "tcp", host = "127.0.0.1", port = 17481 }
webhooks.phone.url = "http://127.0.0.1:17482/alerts"
TOML
  for node in north south east west; do
    echo "nodes.$node.sensors = [{ type = \"csv\", channels = [\"temperature\", \"humidity\"], path = \"../../readings.csv\" }]"
  done
} >site.toml
awk 'BEGIN {
  print "time,node,temperature,humidity"
  split("north south east west", nodes)
  for (minute = 0; minute < 600; minute++) for (i = 1; i <= 4; i++) {
    node = nodes[i]
    t = 4 + sin(minute / 200) + rand() / 10
    h = 60 - 3 * sin(minute / 200) + rand() / 2
    if (node == "north" && minute >= 120 && minute < 160) t -= 4
    if (node == "east" && minute >= 180 && minute < 200) h = 150
    if (node == "south" && minute >= 240) t -= 6
    if (node == "west" && minute >= 270 && minute < 290) h = 150
    if (node == "west" && minute >= 330) t -= 9
    if (node == "north" && minute >= 410) t -= 8
    printf "%d,%s,%.2f,%.1f\n", 1777852800 + 60 * minute, node, t, h
  }
}' >readings.csv
"$release/motewatch" provision site.toml

ask() { sqlite3 -readonly -cmd '.timeout 5000' "$database" "$1" 2>/dev/null; }
await() { until [ "$(ask "$1")" = 1 ]; do sleep 0.3; done; }
await_minute() { await "SELECT max(time) >= (1777852800 + 60 * $1) * 1000000 FROM journal"; }
stop() { kill "$@" && { wait "$@" || true; }; }

database=config/gateway.state/gateway.db
"$release/motewatch" gateway &
gateway=$!
await "SELECT count(*) FROM snapshot"
# West's link goes through a cable that can be cut.
socat TCP-LISTEN:17483,bind=127.0.0.1,reuseaddr TCP:127.0.0.1:17481 &
cable=$!
sed s/17481/17483/ config/nodes/west.properties >config/nodes/cabled.properties
agents=()
for file in north south east cabled; do
  "$release/motewatch-agent" run config/nodes/$file.properties &
  agents+=($!)
done
await_minute 210
stop $cable
south="FROM incidents WHERE kind = 'limit' AND nodes ->> 0 = 'south'"
await "SELECT count(*) $south"
"$release/motewatch" alert acknowledge "$(ask "SELECT id $south")"
await_minute 430
"$release/motewatch" backup --out backup.db
await_minute 480
stop "${agents[@]}"
stop $gateway
rm readings.csv config/nodes/cabled.properties

cd ..
printf 'user %s\nlistener 17484 127.0.0.1\nallow_anonymous true\n' "$(id -un)" >mosquitto.conf
/usr/sbin/mosquitto -c mosquitto.conf &
database=watch/gateway.state/gateway.db
"$release/motewatch" watch mqtt://127.0.0.1:17484 --state watch --port 17485 \
  --name 0x01=freezer --limit 'temperature>-15@freezer' &
watch=$!
until [ "$(ask "SELECT count(*) FROM incidents WHERE kind = 'limit'")" = 1 ]; do
  mosquitto_pub -h 127.0.0.1 -p 17484 -t zigbee2mqtt/0x01 -m '{"temperature":-5,"battery":80}' || true
  mosquitto_pub -h 127.0.0.1 -p 17484 -t zigbee2mqtt/hall -m '{"temperature":19.5}' || true
  sleep 2
done
stop $watch
rm -r site/config/gateway.state/native watch/gateway.state/native
cp -r site watch "$out"
