package org.cruller.backend.gen9.isa;

import org.jspecify.annotations.Nullable;

/** The operations, each with its number and the layout of its operands. */
public enum Opcode {
    MOV(1, Format.ONE_SOURCE),
    SEL(2, Format.TWO_SOURCES),
    MOVI(3, Format.ONE_SOURCE),
    NOT(4, Format.ONE_SOURCE),
    AND(5, Format.TWO_SOURCES),
    OR(6, Format.TWO_SOURCES),
    XOR(7, Format.TWO_SOURCES),
    SHR(8, Format.TWO_SOURCES),
    SHL(9, Format.TWO_SOURCES),
    SMOV(10, Format.TWO_SOURCES),
    ASR(12, Format.TWO_SOURCES),
    CMP(16, Format.TWO_SOURCES),
    CMPN(17, Format.TWO_SOURCES),
    CSEL(18, Format.THREE_SOURCES),
    BFREV(23, Format.ONE_SOURCE),
    BFE(24, Format.THREE_SOURCES),
    BFI1(25, Format.TWO_SOURCES),
    BFI2(26, Format.THREE_SOURCES),
    JMPI(32, Format.JUMP),
    BRD(33, Format.ONE_TARGET),
    IF(34, Format.TWO_TARGETS),
    BRC(35, Format.TWO_TARGETS),
    ELSE(36, Format.TWO_TARGETS),
    ENDIF(37, Format.ONE_TARGET),
    WHILE(39, Format.ONE_TARGET),
    BREAK(40, Format.TWO_TARGETS),
    CONT(41, Format.TWO_TARGETS),
    HALT(42, Format.TWO_TARGETS),
    CALL(44, Format.CALL),
    RET(45, Format.SOURCE_ONLY),
    GOTO(46, Format.TWO_TARGETS),
    JOIN(47, Format.ONE_TARGET),
    WAIT(48, Format.SOURCE_ONLY),
    SEND(49, Format.SEND),
    SENDC(50, Format.SEND),
    SENDS(51, Format.SPLIT_SEND),
    SENDSC(52, Format.SPLIT_SEND),
    MATH(56, Format.MATH),
    ADD(64, Format.TWO_SOURCES),
    MUL(65, Format.TWO_SOURCES),
    AVG(66, Format.TWO_SOURCES),
    FRC(67, Format.ONE_SOURCE),
    RNDU(68, Format.ONE_SOURCE),
    RNDD(69, Format.ONE_SOURCE),
    RNDE(70, Format.ONE_SOURCE),
    RNDZ(71, Format.ONE_SOURCE),
    MAC(72, Format.TWO_SOURCES),
    MACH(73, Format.TWO_SOURCES),
    LZD(74, Format.ONE_SOURCE),
    FBH(75, Format.ONE_SOURCE),
    FBL(76, Format.ONE_SOURCE),
    CBIT(77, Format.ONE_SOURCE),
    ADDC(78, Format.TWO_SOURCES),
    SUBB(79, Format.TWO_SOURCES),
    SAD2(80, Format.TWO_SOURCES),
    SADA2(81, Format.TWO_SOURCES),
    DP4(84, Format.TWO_SOURCES),
    DPH(85, Format.TWO_SOURCES),
    DP3(86, Format.TWO_SOURCES),
    DP2(87, Format.TWO_SOURCES),
    LINE(89, Format.TWO_SOURCES),
    PLN(90, Format.TWO_SOURCES),
    MAD(91, Format.THREE_SOURCES),
    LRP(92, Format.THREE_SOURCES),
    MADM(93, Format.THREE_SOURCES),
    NOP(126, Format.BARE);

    /** Which operands an instruction has. */
    public enum Format {
        BARE,
        ONE_SOURCE,
        TWO_SOURCES,
        THREE_SOURCES,
        MATH,
        SEND,
        SPLIT_SEND,
        SOURCE_ONLY,
        /** A distance from the next instruction. */
        JUMP,
        CALL,
        ONE_TARGET,
        TWO_TARGETS
    }

    private static final @Nullable Opcode[] BY_NUMBER = new Opcode[128];

    static {
        for (Opcode opcode : values()) {
            BY_NUMBER[opcode.number] = opcode;
        }
    }

    private final int number;
    private final Format format;

    Opcode(int number, Format format) {
        this.number = number;
        this.format = format;
    }

    static Opcode of(int number) {
        Opcode opcode = BY_NUMBER[number];
        if (opcode == null) {
            throw new IsaException("opcode " + number + " is no Gen9 instruction");
        }
        return opcode;
    }

    public Format format() {
        return format;
    }

    /** Whether a negated source is complemented. */
    public boolean isLogic() {
        return this == NOT || this == AND || this == OR || this == XOR;
    }

    public boolean isSend() {
        return format == Format.SEND || format == Format.SPLIT_SEND;
    }

    /** Whether it may change where the thread, or some of its channels, go next. */
    public boolean isControl() {
        return switch (format) {
            case JUMP, CALL, ONE_TARGET, TWO_TARGETS -> true;
            default -> this == RET;
        };
    }
}
