# What every plug-in's Makefile shares. Run `make` on Linux, on macOS, or in MSYS2 on Windows.
# Set HEADERS to the host's header folder if it is not found, and CC or CXX to choose a compiler.
OUT ?= ..
SYSTEM ?= $(if $(filter Windows_NT,$(OS)),Windows,$(shell uname -s))

# The first folder among the arguments that holds $(1). They are shell words, so they may have quotes and stars.
find_folder = $(shell for folder in $(2); do if [ -f "$$folder/$(1)" ]; then echo "$$folder"; break; fi; done)

# A recipe that stops with advice unless compiler $(1) and header $(2) are there.
define require
@command -v $(firstword $(1)) >/dev/null || { echo "MISSING: $(firstword $(1)) is not installed. $(COMPILER_ADVICE)"; exit 1; }
@[ -f "$(HEADERS)/$(2)" ] || { echo "MISSING: $(2) was not found$(if $(HEADERS), in $(HEADERS)). $(HEADER_ADVICE)"; exit 1; }
endef

FLAGS = -O3 -Wall -Wextra -shared
ifeq ($(SYSTEM),Windows)
  COMPILER_ADVICE = In MSYS2: pacman -S make mingw-w64-ucrt-x86_64-gcc
  FLAGS += -static -pthread
else ifeq ($(SYSTEM),Darwin)
  COMPILER_ADVICE = Run: xcode-select --install
  FLAGS = -O3 -Wall -Wextra -bundle -undefined dynamic_lookup -arch x86_64 -arch arm64
else
  COMPILER_ADVICE = On Debian or Ubuntu: apt install build-essential
  FLAGS += -fPIC -pthread $(if $(filter armv7%,$(shell uname -m)),-mfpu=neon)
endif
