package org.cruller.backend.gen9.translate;

import static org.cruller.backend.codegen.Operand.i32;
import static org.cruller.backend.ir.Type.I64;
import static org.cruller.backend.ir.Type.VOID;

import java.util.List;
import java.util.function.BiFunction;
import org.cruller.backend.codegen.Code;
import org.cruller.backend.codegen.Operand;
import org.cruller.backend.gen9.flow.Slice;
import org.cruller.backend.ir.Type;

/** Loads and stores at unrelated addresses, for one part of eight channels. None of it branches. */
final class ChannelAccess {
    private final Code code;
    private final Reach reach;
    private final Type element;
    private final Type values;
    private final boolean isInline;

    /** @param isInline whether the code is worth its length here, rather than a call */
    ChannelAccess(Code code, Reach reach, Type element, boolean isInline) {
        this.code = code;
        this.reach = reach;
        this.element = element;
        this.isInline = isInline;
        values = Lanes.of(element, Slice.WIDTH);
    }

    Operand load(Operand addresses, Operand enabled) {
        if (reach.isStateless()) {
            Operand pointers = reach.pointers(code, addresses, enabled, element.bytes(), false);
            return run("gather", values, (to, given) -> gather(to, given.getFirst(), always()), pointers);
        }
        return run("load", values, this::loadFromSurface, reach.start(code), reach.size(code), addresses);
    }

    void store(Operand addresses, Operand enabled, Operand data) {
        if (reach.isStateless()) {
            Operand pointers = reach.pointers(code, addresses, enabled, element.bytes(), true);
            run("scatter", VOID, (to, given) -> scatter(to, given.get(0), given.get(1)), pointers, data);
            return;
        }
        Operand bits = Lanes.toBits(code, enabled);
        run("store", VOID, this::storeToSurface, reach.start(code), reach.size(code), addresses, bits, data);
    }

    private Operand loadFromSurface(Code to, List<Operand> given) {
        Operand start = given.get(0);
        Operand offsets = given.get(2);
        Operand fits = Reach.fits(to, given.get(1), offsets, element.bytes());
        if (element.bytes() == Integer.BYTES) {
            // The processor's gather takes signed offsets.
            Operand signed = to.resize(to.binary("xor", offsets, offsets.like(Integer.MIN_VALUE)), I64, true);
            return gather(to, to.offset(to.offset(start, 1L << 31), signed), fits);
        }
        Operand safe = to.resize(to.select(fits, offsets, offsets.like(0)), I64, false);
        return to.select(fits, gather(to, to.offset(start, safe), always()), Operand.constant(values, 0));
    }

    private Operand storeToSurface(Code to, List<Operand> given) {
        Operand fits = Reach.fits(to, given.get(1), given.get(2), element.bytes());
        Operand isWanted = to.and(fits, Lanes.fromMask(to, given.get(3), 0, Slice.WIDTH));
        return scatter(to, Reach.pointersInto(to, given.get(0), given.get(2), isWanted), given.get(4));
    }

    private Operand gather(Code to, Operand pointers, Operand mask) {
        String name = "llvm.masked.gather." + Code.suffix(values) + "." + Code.suffix(pointers.type());
        return to.call(values, name, "", pointers, i32(1), mask, Operand.constant(values, 0));
    }

    private Operand scatter(Code to, Operand pointers, Operand data) {
        String name = "llvm.masked.scatter." + Code.suffix(values) + "." + Code.suffix(pointers.type());
        return to.call(VOID, name, "", data, pointers, i32(1), always());
    }

    private Operand run(String name, Type result, BiFunction<Code, List<Operand>, Operand> body, Operand... arguments) {
        return isInline
                ? body.apply(code, List.of(arguments))
                : Helpers.call(code, name + "." + element.bits(), result, body, arguments);
    }

    private static Operand always() {
        return Lanes.always(Slice.WIDTH);
    }
}
