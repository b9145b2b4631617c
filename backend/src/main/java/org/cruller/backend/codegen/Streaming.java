package org.cruller.backend.codegen;

import static org.cruller.backend.codegen.Operand.i64;
import static org.cruller.backend.ir.Type.I64;

import java.util.Collections;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.Set;
import org.cruller.backend.ir.Block;
import org.cruller.backend.ir.Instruction;
import org.cruller.backend.ir.Op;
import org.cruller.backend.ir.Type;
import org.cruller.backend.vectorize.Divergence;
import org.cruller.backend.vectorize.Overlaps;
import org.cruller.backend.vectorize.Region;
import org.cruller.backend.vectorize.Schedule;
import org.cruller.backend.vectorize.Specialisation;
import org.cruller.backend.vectorize.VectorKernel;

/** Finds the stores that should go past the caches: those that fill a buffer which is too large to stay there. */
final class Streaming {
    static final int LINE_BYTES = 64;

    private final Set<Instruction> stores = new HashSet<>();

    Streaming(VectorKernel kernel) {
        if (!kernel.facts().has(Specialisation.Fact.LARGE_DATA)) {
            return;
        }
        Overlaps overlaps = kernel.overlaps();
        Set<Region> read = Collections.newSetFromMap(new IdentityHashMap<>());
        for (Divergence part : kernel.byLane().continuations()) {
            Schedule schedule = part.linearization().schedule();
            for (Block block : schedule.blocks()) {
                for (Instruction instruction : block.instructions()) {
                    // Another thread would see a streamed store after the atomic one that is to publish it.
                    if (instruction.op() == Op.STORE && instruction.isAtomic()) {
                        stores.clear();
                        return;
                    }
                    // A store in a loop may come back to the same line.
                    if (instruction.op() == Op.STORE && schedule.loops().of(block) == null) {
                        stores.add(instruction);
                    } else if (instruction.op().isAccess()) {
                        read.add(overlaps.regionOf(instruction));
                    }
                }
            }
        }
        stores.removeIf(store -> !(overlaps.regionOf(store) instanceof Region.Surface surface)
                || read.stream().anyMatch(other -> overlaps.mayOverlap(surface, other)));
    }

    /** Makes a call's stores visible to other threads in the usual way. */
    static void finish(Code code, VectorKernel kernel) {
        if (kernel.facts().has(Specialisation.Fact.LARGE_DATA)) {
            code.call(Type.VOID, "llvm.x86.sse.sfence", "");
        }
    }

    /** Stores the whole vector, past the caches if the access is one of those and covers whole lines. */
    void store(Code code, Access access, Operand vector, Operand place) {
        if (!stores.contains(access.instruction())
                || access.isVolatile()
                || vector.type().bytes() % LINE_BYTES != 0) {
            code.store(vector, place, access.isVolatile());
            return;
        }
        String astride = code.newLabel();
        String done = code.newLabel();
        code.proceedIf(
                code.compare("eq", code.and(code.cast("ptrtoint", place, I64), i64(LINE_BYTES - 1)), 0), astride);
        code.statement("store " + vector + ", " + place + ", align " + LINE_BYTES + ", !nontemporal !{i32 1}");
        code.jump(done);
        code.begin(astride);
        // Volatile, or LLVM would merge the two stores into a plain one.
        code.store(vector, place, true);
        code.fallInto(done);
    }
}
