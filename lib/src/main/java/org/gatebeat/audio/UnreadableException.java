package org.gatebeat.audio;

import java.io.IOException;

/** Bytes that cannot be decoded. {@link FileSound} adds the file, the place and the cure to the cause given here. */
final class UnreadableException extends IOException {
    private static final long serialVersionUID = 1;

    UnreadableException(String cause) {
        super(cause);
    }

    static UnreadableException damaged(String how) {
        return new UnreadableException("it is damaged: " + how);
    }
}
