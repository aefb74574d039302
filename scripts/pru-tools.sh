#!/usr/bin/env bash
# Builds the GNU PRU assembler, linker and simulator into the folder given, unless they are there already.
# Debian has no binary package of them. It needs: binutils-source gdb-source bison flex g++ libgmp-dev libmpfr-dev make xz-utils
set -euo pipefail
prefix=$(realpath -m -- "${1:?Name the folder to install into}")
[[ -x $prefix/bin/pru-elf-run && -x $prefix/bin/pru-elf-ld && -x $prefix/bin/pru-elf-as ]] && exit

work=$(mktemp -d)
trap 'rm -rf -- "$work"' EXIT

# build ARCHIVE "PARTS" CONFIGURE-OPTION...
build() {
  local archive=$1 parts folder
  read -ra parts <<<"$2"
  shift 2
  folder=$(mktemp -d -p "$work")
  mkdir "$folder/source"
  tar -xf "$archive" -C "$folder/source" --strip-components=1
  cd "$folder"
  source/configure --target=pru-elf --prefix="$prefix" --disable-nls --disable-werror --without-zstd CFLAGS=-O0 "$@" &&
    make -j "${JOBS:-$(nproc)}" MAKEINFO=true "${parts[@]/#/all-}" &&
    make MAKEINFO=true "${parts[@]/#/install-}"
}

echo "Building the PRU tools into $prefix. This takes about two minutes, once."
{
  build /usr/src/gdb.tar.xz sim --disable-gdb --disable-gdbserver --enable-sim &&
    build /usr/src/binutils/binutils-*.tar.xz "gas ld" --disable-gprof --disable-gprofng --disable-libctf --disable-plugins
} >"$work/log" 2>&1 || {
  tail -n 40 "$work/log" >&2
  exit 1
}
