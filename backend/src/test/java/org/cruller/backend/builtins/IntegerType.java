package org.cruller.backend.builtins;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** One of OpenCL C's integer types. */
enum IntegerType {
    CHAR(8, true),
    UCHAR(8, false),
    SHORT(16, true),
    USHORT(16, false),
    INT(32, true),
    UINT(32, false),
    LONG(64, true),
    ULONG(64, false);

    final int bits;
    final boolean signed;

    IntegerType(int bits, boolean signed) {
        this.bits = bits;
        this.signed = signed;
    }

    String typeName() {
        return name().toLowerCase(Locale.ROOT);
    }

    BigInteger least() {
        return signed ? BigInteger.ONE.shiftLeft(bits - 1).negate() : BigInteger.ZERO;
    }

    BigInteger greatest() {
        return least().add(BigInteger.ONE.shiftLeft(bits)).subtract(BigInteger.ONE);
    }

    BigInteger wrap(BigInteger value) {
        return value.subtract(least()).mod(BigInteger.ONE.shiftLeft(bits)).add(least());
    }

    BigInteger saturate(BigInteger value) {
        return value.max(least()).min(greatest());
    }

    /** The values around zero, around both ends and around the middle. */
    List<BigInteger> edges() {
        List<BigInteger> edges = new ArrayList<>();
        for (BigInteger edge :
                List.of(BigInteger.ZERO, BigInteger.ONE.shiftLeft(bits / 2), BigInteger.ONE.shiftLeft(bits - 1))) {
            for (int step = -1; step <= 1; step++) {
                edges.add(wrap(edge.add(BigInteger.valueOf(step))));
            }
        }
        return edges;
    }
}
