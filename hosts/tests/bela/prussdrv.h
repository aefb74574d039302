// A stand-in for the parts of TI's PRU driver that our project uses. pru.cpp has the functions.
#pragma once

#include <stddef.h>

enum { PRU_EVTOUT_1 = 1, PRUSS0_SHARED_DATARAM = 4 };

int prussdrv_open(unsigned interrupt);
int prussdrv_map_prumem(unsigned memory, void **address);
int prussdrv_exec_code(int pru, const unsigned *words, size_t bytes);
int prussdrv_pru_disable(unsigned pru);
