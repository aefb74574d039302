#!/usr/bin/env bash
# Fuzzes the C loader: scripts/fuzz.sh FOLDER [LIBFUZZER_OPTION...]. Put .gates files in FOLDER/corpus to start from.
set -euo pipefail
hosts=$(CDPATH='' cd -- "$(dirname -- "${BASH_SOURCE[0]}")/../hosts" && pwd)
mkdir -p -- "$1/corpus"
cd -- "$1"
shift
# The narrowest tile leaves the most time for the loader.
clang -std=c99 -O1 -g -Wall -Wextra -Werror -fsanitize=fuzzer,address,undefined -fno-sanitize-recover=all \
  -DLIBFUZZER -DGB_NO_DISPATCH -DGB_LANES=1 -I "$hosts/runtime" "$hosts/tests/loader.c" -o fuzzer
exec ./fuzzer -max_len=2048 -timeout=10 "$@" corpus
