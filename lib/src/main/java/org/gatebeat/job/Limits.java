package org.gatebeat.job;

/** Every limit on size, nesting and running time. Each sits well above real use; docs/limits.md lists them. */
public final class Limits {
    /** Gates in one circuit. The largest published logic networks of this kind have about five million. */
    public static final int GATES = 1 << 24;

    /** Input bits of one circuit. */
    public static final int INPUT_BITS = 1 << 22;

    /** Output wires of one circuit, over all groups. */
    public static final int OUTPUT_WIRES = 1 << 24;

    /** Bytes of a circuit file or a checkpoint. */
    public static final int MODEL_FILE_BYTES = 1 << 30;

    /** Samples that one circuit learns: six minutes at 44.1 kHz. */
    public static final int LEARNED_SAMPLES = 1 << 24;

    /** The gate budget of a learned or random synth. */
    public static final int LEARNED_GATES = 1 << 20;

    /** Gates of a Faust export. Faust's compiler takes a time that grows faster than their number. */
    public static final int FAUST_GATES = 1 << 16;

    /** Samples a second, of any sound. */
    public static final int SAMPLE_RATE = 1 << 22;

    /** Channels of any sound. */
    public static final int CHANNELS = 256;

    /** Size of a sample in a file, where full scale is 1. Sums of anything larger could overflow a float. */
    public static final int SAMPLE_PEAK = 1 << 30;

    /** How many times lower resampling may make a rate. The filter grows in proportion. */
    public static final int RATE_REDUCTION = 1 << 16;

    /** Bytes of a WAV file that is written, whose header counts them in 32 bits. */
    public static final long WAV_BYTES = 0xFFFF_FFFEL;

    /** Numbers in all the codebooks of a Vorbis stream. */
    public static final int VORBIS_CODEBOOK_VALUES = 1 << 22;

    /** Seconds of sound written by one call: a day. */
    public static final int RENDERED_SECONDS = 86_400;

    /** Bytes of a bytebeat's text. The longest in dollchan's library have a few million. */
    public static final int SONG_BYTES = 1 << 24;

    /** Heap of the process that plays a bytebeat. */
    public static final int SONG_MEGABYTES = 512;

    /** Stack of the thread that parses, plays or compiles a bytebeat. */
    public static final int SONG_STACK_MEGABYTES = 64;

    /** Seconds that a bytebeat may spend on starting, or on any 1,024 samples. */
    public static final int SONG_STALL_SECONDS = 5;

    /** Operands that compiling a bytebeat may visit, for one width of the clock. */
    public static final int SONG_COMPILE_STEPS = 1 << 21;

    /** Layers of a network in training. */
    public static final int LAYERS = 1024;

    /** Rows of one training batch. */
    public static final int BATCH_ROWS = 1 << 24;

    /** One thread's activations while training. It keeps their indices within an {@code int}. */
    public static final int TILE_MEGABYTES = 8192;

    /** Columns of a table, or pixels of an image. */
    public static final int COLUMNS = 1 << 20;

    /** Characters of one row of a table, or bytes of one row of an array. */
    public static final int ROW_CHARACTERS = 1 << 24;

    /** Categories of one column, classes, or numbers predicted at once. */
    public static final int CATEGORIES = 1 << 12;

    /** Thresholds of one column. */
    public static final int THRESHOLDS = 1 << 10;

    /** Rows that a circuit is trained to see at once. */
    public static final int WINDOW_ROWS = 1 << 16;

    /** Bytes of a NumPy array in Fortran order, which is read whole. */
    public static final int FORTRAN_BYTES = 2_000_000_000;

    /** 64-bit words of a dataset's encoded rows, and of its labels. */
    public static final int DATA_WORDS = 2_000_000_000;

    /** Gates of a circuit in the browser. */
    public static final int STUDIO_GATES = 1 << 20;

    /** Output wires of a circuit in the browser. */
    public static final int STUDIO_OUTPUT_WIRES = 1 << 14;

    /** Gates times samples a second in the browser, which is about half of one core. */
    public static final long STUDIO_GATE_RATE = 1L << 34;

    /** Bytes of one upload to the studio. */
    public static final int STUDIO_UPLOAD_BYTES = 1 << 28;

    /** Long jobs that the studio runs at once. */
    public static final int STUDIO_TASKS = 2;

    /** Other requests that the studio works on at once. */
    public static final int STUDIO_REQUESTS = 8;

    /** Bytes of a .bird file. */
    public static final int BIRD_FILE_BYTES = 1 << 24;

    /** Seconds of a patch, after any stretching. */
    public static final int BIRD_SECONDS = 3600;

    /** Seconds of one syllable, after any stretching. A syllable is rendered in one piece. */
    public static final int SYLLABLE_SECONDS = 120;

    /** Partials of one voice. */
    public static final int BIRD_PARTIALS = 64;

    /** Bands of noise in one syllable. */
    public static final int BIRD_NOISE_BANDS = 16;

    /** Seconds of all partials and bands of a patch, repeats included. It bounds the time that rendering takes. */
    public static final int BIRD_PARTIAL_SECONDS = 200_000;

    /** Seconds of a recording that one patch is fitted to. */
    public static final int FITTED_SECONDS = 120;

    /** Numbers of a fitted patch. */
    public static final int BIRD_PARAMETERS = 100_000;

    /** Patches of one brood or morph. */
    public static final int BROOD = 1000;

    /** Birds of one chorus. */
    public static final int CHORUS_BIRDS = 256;

    /** Calls that are grouped at once. Every pair is compared. */
    public static final int CLUSTERED_CALLS = 1000;

    /** Bytes, samples, frames or rows of all training tunes, which a model keeps to find copies. Reading ends there. */
    public static final int CORPUS_UNITS = 1 << 24;

    /** Memory that the tunes in training may take, or a third of the heap if that is less. Reading ends there. */
    public static final int CORPUS_BYTES = 1 << 30;

    /** Frames that are read of each tune: 20 minutes. */
    public static final int STUDIED_FRAMES = 60_000;

    /** Seconds of one composed tune. */
    public static final int COMPOSED_SECONDS = 1200;

    /** Tunes composed by one call. */
    public static final int COMPOSED_TUNES = 100_000;

    /** Draws of one tune, in search of one that copies nothing. */
    public static final int TUNE_DRAWS = 50;

    /** Mel bands of a log-mel stage, and its slices of time. */
    public static final int MEL_DIVISIONS = 256;

    /** Seconds of a clip that a log-mel stage describes. */
    public static final int CLIP_SECONDS = 600;

    /** Samples of one clip, silence included: six minutes at 44.1 kHz. */
    public static final int CLIP_SAMPLES = 1 << 24;

    /** Dense layers in front of the gates. */
    public static final int FRONT_LAYERS = 4;

    /** Units of one dense layer. */
    public static final int FRONT_UNITS = 1 << 12;

    /** Weights of one dense layer. */
    public static final int FRONT_WEIGHTS = 1 << 24;

    /** Voices of an oscillator bank. */
    public static final int BANK_VOICES = 1 << 16;

    /** Samples that {@code learn --method spectral} takes: 47 seconds at 44.1 kHz, or four minutes at 8 kHz. */
    public static final int SPECTRAL_SAMPLES = 1 << 21;

    /** Bytes of a MIDI file or a chord chart. A symphony in MIDI has about one million. */
    public static final int MUSIC_FILE_BYTES = 1 << 24;

    /** Beats of a piece whose chords are found or read: 18 hours at 90 beats a minute. */
    public static final int PIECE_BEATS = 100_000;

    /** Chords of all the pieces that one model learns from. */
    public static final int TRAINING_CHORDS = 1 << 22;

    /** Seconds of one lo-fi mix: twelve hours. */
    public static final int MIX_SECONDS = 43_200;

    /** Bars of a user's chords that a track plays. */
    public static final int CHART_BARS = 512;

    /** Seconds of a sound that are held in memory as ambience. Any more are passed over. */
    public static final int AMBIENCE_SECONDS = 180;

    /** Seconds of a drum loop. */
    public static final int DRUM_LOOP_SECONDS = 60;

    /** Notes of a MIDI file that sound at once. Beyond it the oldest is ended. */
    public static final int MIDI_VOICES = 96;

    /** Seconds of a mix that the studio hands to the browser, which holds it in memory. */
    public static final int STUDIO_MIX_SECONDS = 3600;

    /** Tokens of one input field, or classes of one head. A token is stored in 16 bits. */
    public static final int LSTM_TOKENS = Short.MAX_VALUE;

    /** Input fields, or heads. */
    public static final int LSTM_FIELDS = 256;

    /** Units of a layer or of the embedding. */
    public static final int LSTM_UNITS = 4096;

    /** Weights in all. A checkpoint holds six numbers for each. */
    public static final int LSTM_PARAMETERS = 40_000_000;

    /** Steps of one batch: its lanes times the steps that are unrolled. */
    public static final int LSTM_BATCH_STEPS = 1 << 16;

    /** Instruments of one transcription. */
    public static final int TRANSCRIBED_INSTRUMENTS = 32;

    /** Frames of one transcription, or of a MIDI file's arrangement: over 87 minutes at 50 a second. */
    public static final int TRANSCRIBED_FRAMES = 1 << 18;

    /** Steps of an instrument's wavetable. */
    public static final int WAVETABLE_STEPS = 32;

    /** Numbers in one message of inputs. */
    public static final int OSC_INPUTS = 1 << 12;

    /** Numbers in one message of outputs. */
    public static final int OSC_OUTPUTS = 1 << 8;

    /** Numbers in all the examples together, inputs and outputs alike. */
    public static final int OSC_EXAMPLE_VALUES = 1 << 23;

    /** Bytes of a bit program's memory. */
    public static final int PROGRAM_MEMORY_BYTES = 1 << 16;

    /** Instructions of a bit program. Compiled, they must fit one class. */
    public static final int PROGRAM_INSTRUCTIONS = 1 << 18;

    /** Inputs of a truth table, every row of which is held. */
    public static final int TRUTH_TABLE_INPUTS = 20;

    /** Outputs of a truth table. */
    public static final int TRUTH_TABLE_OUTPUTS = 1 << 10;

    /** Bytes of a truth table's file. */
    public static final int TRUTH_TABLE_FILE_BYTES = 1 << 27;

    /** 64-bit words that the terms of a PLA file may fill, counted once for each term and output. */
    public static final long TRUTH_TABLE_FILL_WORDS = 1L << 31;

    /** Live instructions of a program that is being evolved for a truth table. */
    public static final int EVOLVED_GATES = 1 << 12;

    /** Live instructions of a program that is being evolved for a sound. */
    public static final int EVOLVED_SOUND_INSTRUCTIONS = 40;

    /** Bytes of a .sid file: its header, its load address and all of memory. */
    public static final int TUNE_BYTES = 0x7C + 2 + 0x10000;

    /** Cycles that a tune may take to start, about 30 seconds of the machine's time. */
    public static final int TUNE_START_CYCLES = 30_000_000;

    /** Cycles of one call of a tune's play routine, or between its writes if it goes on: about a second. */
    public static final int TUNE_CALL_CYCLES = 1_000_000;

    /** Frames of one dump or log: over 23 hours at 50 a second. */
    public static final int TUNE_FRAMES = 1 << 22;

    /** Writes of a log that is held in memory. */
    public static final int TUNE_WRITES = 1 << 26;

    /** Writes in one frame of a packed tune. The 6502 needs over a quarter of a second for so many. */
    public static final int PACKED_FRAME_WRITES = 2048;

    /** Bytes of a text of register writes. */
    public static final int WRITE_TEXT_BYTES = 1 << 28;

    /** Threads of one job. */
    public static final int THREADS = 1024;

    private static final long MEGABYTE = 1 << 20;

    private Limits() {}

    /** Returns {@code value}, or refuses it if it lies outside {@code least} to {@code most}. */
    public static int within(String what, long value, int least, int most) {
        if (value < least || value > most) {
            throw new BadInputException("%s is %,d, but must be from %,d to %,d.", what, value, least, most);
        }
        return (int) value;
    }

    /** Refuses work that needs more memory than the heap can give. */
    public static void requireHeap(String work, long bytes) {
        if (bytes > usableHeap()) {
            throw new BadInputException(
                    "%s needs about %,d MB, but Java may use only %,d MB. Make it smaller, or set"
                            + " GATEBEAT_JAVA_OPTIONS=-Xmx%dm.",
                    work, bytes / MEGABYTE, usableHeap() / MEGABYTE, 2 * bytes / MEGABYTE + 64);
        }
    }

    /** Two thirds of the heap, which leaves the collector room to work. */
    public static long usableHeap() {
        return Runtime.getRuntime().maxMemory() / 3 * 2;
    }
}
