#!/usr/bin/env bash
# Runs a command beside a throwaway PostgreSQL cluster on loopback, and removes the cluster afterwards.
#
#   scripts/postgresql.sh COMMAND...
#
# The command gets TEST_POSTGRESQL_URL, and TEST_POSTGRESQL_CTL, a program that takes stop or start.
# TEST_POSTGRESQL_FOLDER holds the cluster's Unix socket, and ca.crt: the private CA behind its TLS on 127.0.0.1.
# Tests set FSYNC=off, as they crash the database but never the machine. A benchmark must not.
set -euo pipefail

bin=$(printf '%s\n' /usr/lib/postgresql/*/bin | sort -V | tail -n 1)
[ -x "$bin/initdb" ] || bin=$(dirname "$(command -v initdb || echo ./none)")
if [ ! -x "$bin/initdb" ]; then
  echo "PostgreSQL is not installed. On Debian: apt-get install postgresql" >&2
  exit 1
fi

home=$(mktemp -d)
as=
if [ "$(id -u)" = 0 ]; then
  # PostgreSQL refuses to run as root.
  as='runuser -u postgres --'
  chown postgres "$home"
fi
port=$(node -e 'const s = net.createServer().listen(0, "127.0.0.1", () => { console.log(String(s.address().port)); s.close(); })')

cat >"$home/ctl" <<CTL
#!/bin/sh
cd "$home" && exec $as "$bin/pg_ctl" -D data -l log --silent --wait -m "\${2:-fast}" \\
  -o "-p $port -c listen_addresses=127.0.0.1 -c unix_socket_directories=$home -c max_connections=200 -c ssl=on -c fsync=${FSYNC:-on}" "\$1"
CTL
chmod +x "$home/ctl"
trap '"$home/ctl" stop immediate 2>/dev/null || true; rm -rf "$home"' EXIT

(cd "$home" && $as "$bin/initdb" -D data -U parlor -A trust -E UTF8 --no-locale --no-sync >/dev/null)
certify() {
  (cd "$home" && $as openssl req -x509 -newkey rsa:2048 -nodes -days 2 "$@" 2>openssl.log) ||
    { cat "$home/openssl.log" >&2 && exit 1; }
}
certify -subj /CN=ca -keyout ca.key -out ca.crt
certify -subj /CN=server -keyout data/server.key -out data/server.crt -CA ca.crt -CAkey ca.key \
  -addext subjectAltName=IP:127.0.0.1 -addext basicConstraints=CA:FALSE
"$home/ctl" start
export TEST_POSTGRESQL_FOLDER="$home"
TEST_POSTGRESQL_URL="postgresql://parlor@127.0.0.1:$port/postgres" TEST_POSTGRESQL_CTL="$home/ctl" "$@"
