#!/bin/sh
# Builds stage 0 and the driver, then hands over to the driver. See `./bootstrap.sh --help`.
set -eu

need() {
  command -v "$1" >/dev/null && return
  echo "bootstrap.sh: $1 is missing. $2" >&2
  exit 2
}
need cargo "Install Rust 1.88 or later, from https://rustup.rs or your distribution."
need cc "Install a C toolchain, as with 'apt install gcc libc6-dev' or 'dnf install gcc'."

root=$(dirname -- "$(realpath -- "$0")")
# The default feature embeds the sources, which would rebuild the Rust whenever they change.
(cd "$root" && cargo build --release --locked --no-default-features --target-dir target)
exec "$root/target/release/xiom-bootstrap" --root "$root" "$@"
