#!/bin/bash
# Usage: deb.sh CHECKOUT, as root in an empty folder. It installs both packages, in namespaces of
# its own and on overlays, so the machine stays as it is and no process outlives it.
set -eu
if [ $$ != 1 ]; then
  exec unshare --mount --pid --net --fork --kill-child --mount-proc "$0" "$@"
fi
# shellcheck source=packaging/src/test/sh/try.sh
. "$(dirname "$0")/try.sh"
ip link set lo up
mount -t tmpfs tmpfs /run
mkdir /run/test
cp "$1"/packaging/target/*.deb /run/test
cd /run/test
for folder in etc usr var; do
  mkdir "$folder" "$folder.work"
  mount -t overlay overlay -o "lowerdir=/$folder,upperdir=$PWD/$folder,workdir=$PWD/$folder.work" "/$folder"
done
mount -t tmpfs tmpfs ~root
# This home is the test's own, and root's commands need one beside a /tmp that is noexec.
unset JAVA_OPTS
mount -t tmpfs -o noexec tmpfs /tmp
trap 'tail -n 20 ./*.log' EXIT

await() {
  for _ in $(seq 600); do
    if "$@" >/dev/null 2>&1; then return; fi
    sleep 0.1
  done
  echo "gave up waiting for: $*"
  return 1
}

# As systemd would: the unit's command, as its user, with no environment and no home.
start() {
  local unit=/lib/systemd/system/$1.service user command
  user=$(sed -n 's/^User=//p' "$unit")
  read -ra command < <(sed -n 's/^ExecStart=//p' "$unit")
  test ! -e "$(getent passwd "$user" | cut -d: -f6)"
  env -i -C / PATH=/usr/bin:/bin setpriv --reuid "$user" --regid "$user" --init-groups --no-new-privs \
    "${command[@]}" >"$1.log" 2>&1 &
}

dpkg -i ./*.deb
verdict=$(systemd-analyze verify /lib/systemd/system/motewatch*.service 2>&1)
echo "systemd-analyze says: [$verdict]"

echo 1000 >temp1_input
cat >site.toml <<'END'
period = "200ms"
window = 4
limits = "temperature<2"
radios.air = { profile = "kiss", bits_per_second = 100000, port = "/run/test/node", gateway_port = "/run/test/gateway" }
nodes.shed.sensors = [{ type = "hwmon", channel = "temperature", path = "/run/test/temp1" }]
END
socat pty,raw,echo=0,link=node,group=dialout,mode=660 pty,raw,echo=0,link=gateway,group=dialout,mode=660 &
motewatch provision site.toml
install -o motewatch -m 600 config/gateway.properties /etc/motewatch/
install -o motewatch-agent -m 600 config/nodes/shed.properties /etc/motewatch-agent/node.properties
start motewatch
gateway=$!
start motewatch-agent
agent=$!
await grep "event (limit) at shed" motewatch.log
motewatch status /etc/motewatch/gateway.properties
kill "$agent"
wait "$agent"
kill "$gateway"
wait "$gateway"

dpkg -i ./*.deb
test -s /etc/motewatch-agent/node.properties -a -s /var/lib/motewatch-agent/shed.state/outbox
echo "after the upgrade: $(cd / && motewatch incidents --open)"

for name in motewatch motewatch-agent; do
  bash -c ". /usr/share/bash-completion/completions/$name
    COMP_WORDS=($name do) COMP_CWORD=1 COMP_LINE='$name do'
    \$(complete -p $name | sed 's/.*-F \([^ ]*\).*/\1/')
    echo \"$name completes: \${COMPREPLY[*]}\""
done

motewatch=motewatch
try_it
dpkg --purge motewatch motewatch-agent
test ! -e /usr/lib/motewatch -a -s /var/lib/motewatch/gateway.state/gateway.db
