#!/usr/bin/env bash
# Checks the C in hosts/: its format, gcc's warnings, and clang-tidy. With --fix it formats the sources first.
set -euo pipefail
cd -- "$(dirname -- "${BASH_SOURCE[0]}")/../hosts"

skip() {
  echo "Skipped: $1 is not installed" >&2
  [[ -z ${GATEBEAT_NO_SKIPS:-} ]]
}

for program in gcc g++ clang-format clang-tidy; do
  command -v "$program" >/dev/null || {
    skip "$program"
    exit
  }
done

format=(--dry-run -Werror)
[[ ${1:-} == --fix ]] && format=(-i)
find . \( -name '*.[ch]' -o -name '*.cpp' \) -exec clang-format "${format[@]}" {} +

# Each wrapper includes the whole runtime, which the analyser's default budget would search nine times over.
search=(-Xclang -analyzer-config -Xclang max-nodes=25000)

# examine HOST_HEADER SOURCE FLAG...
examine() {
  [[ -e $1 ]] || {
    skip "$1"
    return
  }
  local flags=(-Wall -Wextra -Werror -I runtime "${@:3}") report
  gcc -fsyntax-only "${flags[@]}" "$2"
  report=$(clang-tidy --quiet "$2" -- "${flags[@]}" "${search[@]}" 2>&1) || {
    echo "$report" >&2
    return 1
  }
}

include=/usr/include
for source in c/export.c python/gatebeat/binding.c; do
  examine runtime "$source" -std=c99 -pedantic
done
for source in pd/*.c; do
  examine $include/pd/m_pd.h "$source" -std=gnu99 -isystem $include/pd
done
examine $include/csound/csdl.h csound/opcodes.c -std=gnu99 -isystem $include/csound
examine $include/SuperCollider supercollider/ugen.cpp -std=c++14 \
  -isystem $include/SuperCollider/plugin_interface -isystem $include/SuperCollider/common
for source in bela/*.cpp; do
  examine tests/bela "$source" -std=c++11 -I tests/bela
done
