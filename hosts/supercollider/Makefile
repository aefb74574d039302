include plugin.mk

HEADERS ?= $(call find_folder,plugin_interface/SC_PlugIn.h,/usr/local/include/SuperCollider /usr/include/SuperCollider)
HEADER_ADVICE = On Debian or Ubuntu: apt install supercollider-dev. Elsewhere the headers are the include folder of \
  the source code of your SuperCollider version.
EXTENSION = $(if $(filter Windows Darwin,$(SYSTEM)),scx,so)

all:
	$(call require,$(CXX),plugin_interface/SC_PlugIn.h)
	$(CXX) -std=c++14 $(FLAGS) $(CXXFLAGS) -isystem "$(HEADERS)/plugin_interface" -isystem "$(HEADERS)/common" \
	  ugen.cpp -o "$(OUT)/Gatebeat.$(EXTENSION)"
