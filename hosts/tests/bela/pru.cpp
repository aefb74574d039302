// Stands in for the free PRU under a project, and is compiled in place of its render.cpp.
// It saves the code that it is given to words.bin. Before each block it fills the ring from numbers.u32.
#include <Bela.h>

#define render renderProject
#include "render.cpp" // NOLINT(bugprone-suspicious-include)
#undef render

namespace {

uint32_t sharedRam[0x3000 / 4];
FILE *numbers = nullptr;

void fillRing() {
    uint32_t *mailbox = sharedRam + 0x800 / 4;
    uint32_t pass[8][kChannels];
    while (mailbox[1] - mailbox[0] >= 8 && fread(pass, sizeof pass, 1, numbers) == 1) {
        for (const auto &step : pass) {
            for (size_t channel = 0; channel < kChannels; channel++) {
                mailbox[4 + channel * kRingSteps + mailbox[0] % kRingSteps] = step[channel];
            }
            mailbox[0]++;
        }
    }
}

} // namespace

void render(BelaContext *context, void *userData) {
    fillRing();
    renderProject(context, userData);
}

int prussdrv_open(unsigned /*interrupt*/) {
    numbers = fopen("numbers.u32", "rb");
    return numbers == nullptr ? -1 : 0;
}

int prussdrv_map_prumem(unsigned /*memory*/, void **address) {
    *address = sharedRam;
    return 0;
}

int prussdrv_exec_code(int pru, const unsigned *words, size_t bytes) {
    fillRing();
    FILE *saved = fopen("words.bin", "wb");
    if (saved == nullptr) {
        return -1;
    }
    size_t written = fwrite(words, bytes, 1, saved);
    return fclose(saved) == 0 && written == 1 && pru == 0 ? 0 : -1;
}

int prussdrv_pru_disable(unsigned /*pru*/) { return fclose(numbers); }
