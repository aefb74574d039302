package org.gatebeat.wasm;

/** Instructions that take all their operands from the stack, named as in the WebAssembly specification. */
public enum Op {
    SELECT(0x1b),
    I32_EQZ(0x45),
    I32_NE(0x47),
    I32_LT_U(0x49),
    I32_GT_U(0x4b),
    I32_GE_U(0x4f),
    I64_NE(0x52),
    F64_NE(0x62),
    F64_GT(0x64),
    F64_LE(0x65),
    I32_CLZ(0x67),
    I32_ADD(0x6a),
    I32_SUB(0x6b),
    I32_MUL(0x6c),
    I32_AND(0x71),
    I32_OR(0x72),
    I32_XOR(0x73),
    I32_SHL(0x74),
    I32_SHR_U(0x76),
    I64_ADD(0x7c),
    I64_REM_U(0x82),
    I64_AND(0x83),
    I64_OR(0x84),
    I64_XOR(0x85),
    I64_SHL(0x86),
    I64_SHR_U(0x88),
    F32_ADD(0x92),
    F32_MUL(0x94),
    F32_DIV(0x95),
    F64_ADD(0xa0),
    F64_MUL(0xa2),
    F64_DIV(0xa3),
    I32_WRAP_I64(0xa7),
    I64_EXTEND_I32_U(0xad),
    I64_TRUNC_F64_U(0xb1),
    F32_CONVERT_I32_U(0xb3),
    F32_DEMOTE_F64(0xb6),
    F64_CONVERT_I32_U(0xb8),
    F64_CONVERT_I64_U(0xba);

    final int code;

    Op(int code) {
        this.code = code;
    }
}
