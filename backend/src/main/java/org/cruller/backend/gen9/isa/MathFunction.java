package org.cruller.backend.gen9.isa;

/** The functions of the math unit. Logarithms and exponentials are to base 2. */
public enum MathFunction {
    INV(1, 1),
    LOG(2, 1),
    EXP(3, 1),
    SQT(4, 1),
    RSQT(5, 1),
    SIN(6, 1),
    COS(7, 1),
    FDIV(9, 2),
    POW(10, 2),
    /** The quotient, and the remainder in the registers after it. */
    IDIV(11, 2),
    IQOT(12, 2),
    IREM(13, 2),
    /** The first step of a correctly rounded division. */
    INVM(14, 2),
    /** The first step of a correctly rounded square root. */
    RSQTM(15, 1);

    private final int number;
    private final int sources;

    MathFunction(int number, int sources) {
        this.number = number;
        this.sources = sources;
    }

    static MathFunction of(int number) {
        for (MathFunction function : values()) {
            if (function.number == number) {
                return function;
            }
        }
        throw new IsaException("the math unit has no function " + number);
    }

    int sources() {
        return sources;
    }

    public boolean isMacro() {
        return this == INVM || this == RSQTM;
    }
}
