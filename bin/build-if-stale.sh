# shellcheck shell=sh
# Sourced by both launchers, with $root set. It builds on first use and after a source change.
build="$root/cli/target/quick"
stamp="$build/built"
java="${JAVA_HOME:+$JAVA_HOME/bin/}java"

is_stale() {
  [ ! -f "$stamp" ] ||
    [ -n "$(find "$root/pom.xml" "$root"/*/pom.xml "$root"/*/src/main -newer "$stamp" -print -quit)" ]
}

fail() {
  echo "motewatch: $1" >&2
  exit 1
}

build() {
  command -v mvn >/dev/null || fail "building needs Maven (mvn) and a JDK, version 17 or later"
  echo "Building Motewatch..." >&2
  rm -rf "$root"/*/target/quick
  mkdir -p "$build"
  touch "$stamp.new"
  if ! mvn -B -q -Dquick -f "$root/pom.xml" package >"$build/build.log" 2>&1 </dev/null; then
    cat "$build/build.log" >&2
    fail "the build failed"
  fi
  mv "$stamp.new" "$stamp"
}

command -v "$java" >/dev/null || fail "running needs Java 17 or later"
if is_stale; then
  (
    # Two commands started at once must not build over each other.
    if command -v flock >/dev/null; then flock 9; fi
    if is_stale; then build; fi
  ) 9<"$root/pom.xml"
fi
