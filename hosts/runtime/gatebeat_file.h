/* Loads a circuit from a path. Never call these on the audio thread. */
#ifndef GATEBEAT_FILE_H
#define GATEBEAT_FILE_H

#include "gatebeat.h"

#include <errno.h>
#include <sys/stat.h>

enum { GB_PATH_BYTES = 4096 };

#ifndef GB_FOPEN
#define GB_FOPEN fopen
#endif

/* The caller frees the bytes. */
static inline void *gb_read_file(const char *path, size_t *size, char *error) {
    struct stat facts;
    /* Opening a pipe could wait for ever. */
    if (stat(path, &facts) == 0 && (!S_ISREG(facts.st_mode) || facts.st_size > GB_MAX_FILE_BYTES)) {
        (void)snprintf(error, GB_ERROR_BYTES, "it is a folder, a device or over a gigabyte. Give a .gates file.");
        return NULL;
    }
    FILE *file = GB_FOPEN(path, "rb");
    long length = file != NULL && fseek(file, 0, SEEK_END) == 0 ? ftell(file) : -1;
    void *bytes = length >= 0 && fseek(file, 0, SEEK_SET) == 0 ? malloc((size_t)length + 1) : NULL;
    if (bytes == NULL) {
        (void)snprintf(error, GB_ERROR_BYTES, "cannot read it: %s. Check the path.", strerror(errno));
    } else {
        *size = fread(bytes, 1, (size_t)length, file);
    }
    if (file != NULL) {
        (void)fclose(file);
    }
    return bytes;
}

static inline gb_circuit *gb_load_file(const char *path, char *error) {
    size_t size = 0;
    void *bytes = gb_read_file(path, &size, error);
    gb_circuit *circuit = bytes == NULL ? NULL : gb_load(bytes, size, error);
    free(bytes);
    return circuit;
}

static inline gb_machine *gb_open_file(const char *path, char *error) {
    return gb_adopt(gb_load_file(path, error), error);
}

/* Says whether a host with so many input signals can drive the circuit. A synth needs none. */
static inline int gb_fits(const gb_circuit *circuit, uint32_t signals, char *error) {
    if (circuit->input == GB_CLOCK || circuit->inputs <= signals) {
        return 1;
    }
    (void)snprintf(error, GB_ERROR_BYTES, "it needs %lu inputs and has %lu here. Give it one for each column or bit.",
                   (unsigned long)circuit->inputs, (unsigned long)signals);
    return 0;
}

#endif
