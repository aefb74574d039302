include plugin.mk

HEADERS ?= $(call find_folder,csdl.h,/usr/local/include/csound /usr/include/csound /opt/homebrew/include/csound \
  /Library/Frameworks/CsoundLib64.framework/Headers "$$PROGRAMFILES"/Csound6*/include/csound)
HEADER_ADVICE = Install Csound 6. On Debian or Ubuntu: apt install libcsound64-dev
LIBRARY = $(if $(filter Windows,$(SYSTEM)),gatebeat.dll,libgatebeat.$(if $(filter Darwin,$(SYSTEM)),dylib,so))

all:
	$(call require,$(CC),csdl.h)
	$(CC) -std=gnu99 $(FLAGS) $(CFLAGS) -isystem "$(HEADERS)" opcodes.c -o "$(OUT)/$(LIBRARY)"
