package org.gatebeat.job;

import jdk.incubator.vector.VectorShape;

/** The one vector width that all kernels use: the CPU's own, unless the property {@code gatebeat.vectorBits} is set. */
public final class VectorWidthKernel {
    /** Buffers are padded to this many bits, and wider vectors are not used. */
    public static final int MAX_BITS = 512;

    public static final VectorShape SHAPE = VectorShape.forBitSize(Integer.getInteger(
            "gatebeat.vectorBits",
            Math.min(MAX_BITS, VectorShape.preferredShape().vectorBitSize())));

    private VectorWidthKernel() {}
}
