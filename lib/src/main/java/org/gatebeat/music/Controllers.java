package org.gatebeat.music;

/** The wheel and the controllers of one channel that set its pitch and level, as General MIDI defines them. */
final class Controllers {
    static final int DATA_HIGH = 6;
    static final int VOLUME = 7;
    static final int PARAMETER_LOW = 100;
    static final int PARAMETER_HIGH = 101;
    static final int RESET = 121;

    /** A wide value is two of this many bits, and rests at {@link #CENTRE}. */
    static final int BITS = 7;

    static final int CENTRE = 1 << (2 * BITS - 1);
    static final int USUAL_VOLUME = 100;
    static final int USUAL_BEND_SEMITONES = 2;

    /** The numbers of the registered parameters that data entry can set. */
    static final int BEND_RANGE = 0;

    private static final int FINE_TUNING = 1;
    private static final int COARSE_TUNING = 2;
    private static final int NO_PARAMETER = 2 * CENTRE - 1;

    private static final int EXPRESSION = 11;
    private static final int DATA_LOW = 38;
    private static final int UNREGISTERED_LOW = 98;
    private static final int UNREGISTERED_HIGH = 99;

    private final int[] parameters = {USUAL_BEND_SEMITONES << BITS, CENTRE, CENTRE};
    private int selected = NO_PARAMETER;
    private int wheel = CENTRE;
    private int volume = USUAL_VOLUME;
    private int expression = Note.MOST;

    void bend(int low, int high) {
        wheel = high << BITS | low;
    }

    void set(int controller, int value) {
        switch (controller) {
            case VOLUME -> volume = value;
            case EXPRESSION -> expression = value;
            case PARAMETER_HIGH -> selected = value << BITS | (selected & Note.MOST);
            case PARAMETER_LOW -> selected = (selected & ~Note.MOST) | value;
            case UNREGISTERED_HIGH, UNREGISTERED_LOW -> selected = NO_PARAMETER;
            case DATA_HIGH, DATA_LOW -> {
                if (selected < parameters.length) {
                    parameters[selected] =
                            controller == DATA_HIGH ? value << BITS : (parameters[selected] & ~Note.MOST) | value;
                }
            }
            case RESET -> {
                wheel = CENTRE;
                expression = Note.MOST;
                selected = NO_PARAMETER;
            }
            default -> {}
        }
    }

    double semitones() {
        double range = (parameters[BEND_RANGE] >> BITS) + (parameters[BEND_RANGE] & Note.MOST) / 100.0;
        int coarse = (parameters[COARSE_TUNING] - CENTRE) >> BITS;
        return coarse + (range * (wheel - CENTRE) + parameters[FINE_TUNING] - CENTRE) / CENTRE;
    }

    /** Half the volume, or half the expression, is 12 dB down. */
    double gain() {
        double level = (double) (volume * expression) / (USUAL_VOLUME * Note.MOST);
        return level * level;
    }
}
