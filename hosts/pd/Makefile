include plugin.mk

HEADERS ?= $(call find_folder,m_pd.h,/usr/local/include/libpd /usr/local/include/pd /usr/include/pd \
  /Applications/Pd*.app/Contents/Resources/src "$$PROGRAMFILES/Pd/src")
HEADER_ADVICE = Install Pd. On Debian or Ubuntu: apt install puredata-dev
EXTENSION = $(if $(filter Windows,$(SYSTEM)),dll,$(if $(filter Darwin,$(SYSTEM)),pd_darwin,pd_linux))
ifeq ($(SYSTEM),Windows)
  LDLIBS ?= "$(HEADERS)/../bin/pd.dll"
endif
BUILD = $(CC) -std=gnu99 $(FLAGS) $(CFLAGS) -isystem "$(HEADERS)"

all:
	$(call require,$(CC),m_pd.h)
	$(BUILD) signals.c -o "$(OUT)/gatebeat~.$(EXTENSION)" $(LDLIBS)
	$(BUILD) lists.c -o "$(OUT)/gatebeat.$(EXTENSION)" $(LDLIBS)
