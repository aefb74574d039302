// A stand-in for a Trill Square with a still finger on it. With no finger given, there is no sensor.
#pragma once

extern const float *finger;

class Trill {
  public:
    enum Device { SQUARE };
    int setup(unsigned /*bus*/, Device /*device*/) { return finger == nullptr; }
    int readI2C() { return 0; }
    unsigned getNumTouches() { return finger[2] > 0; }
    float compoundTouchHorizontalLocation() { return finger[0]; }
    float compoundTouchLocation() { return finger[1]; }
    float compoundTouchSize() { return finger[2]; }
};
