package org.cruller.backend.codegen;

import java.util.List;
import org.cruller.backend.ir.Atomic;
import org.cruller.backend.ir.Combiner;
import org.cruller.backend.ir.Value;
import org.cruller.backend.vectorize.Region;

/** An atomic that all lanes make at one place. Their values are combined first, so that one update does for all. */
final class SharedAtomic implements Ways.Way {
    private final Code code;
    private final Values values;
    private final int lanes;

    SharedAtomic(Code code, Values values, int lanes) {
        this.code = code;
        this.values = values;
        this.lanes = lanes;
    }

    @Override
    public boolean suits(Access access) {
        return access.instruction().detail() instanceof Atomic atomic
                && atomic != Atomic.EXCHANGE
                && atomic != Atomic.COMPARE_EXCHANGE
                && lanes > 1
                && access.shape(values).isUniform()
                && !(access.region() instanceof Region.Private);
    }

    @Override
    public List<Operand> write(Access access, String otherwise) {
        Atomic atomic = (Atomic) access.instruction().detail();
        Combiner combiner = atomic == Atomic.SUB ? Combiner.ADD : Combiner.valueOf(atomic.name());
        Operand place = new StridedCheck(code, values, lanes).lowest(access, access.bytes(), otherwise);
        Value input = access.instruction().operand(2);
        CrossLane across = new CrossLane(code, values, lanes);
        Operand total = across.reduce(combiner, input, access.mask());
        Operand old = Atomics.update(code, atomic, place, List.of(total), access.isInWorkspace());
        // Each lane sees what it would have if those before it had gone first. LLVM drops this if none looks.
        Operand sums = across.scan(combiner, input, access.mask());
        Operand before =
                code.shuffle(sums, CrossLane.identity(combiner, sums), lanes, lane -> lane == 0 ? lanes : lane - 1);
        return List.of(Atomics.combine(code, atomic, code.splat(old, lanes), before));
    }
}
