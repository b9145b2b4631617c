package org.cruller.backend.codegen;

import static org.cruller.backend.codegen.Operand.i32;

import java.util.ArrayList;
import java.util.List;
import org.cruller.backend.ir.Type;
import org.cruller.backend.vectorize.Region;
import org.cruller.backend.vectorize.Shape;
import org.cruller.backend.vectorize.VectorKernel;

/** An access whose lanes lie at one place, or a small stride apart: one scalar test, one load or store, and shuffles. */
final class WideAccess implements Ways.Way {
    private static final int MOST_ELEMENTS = 256;

    private final Code code;
    private final Values values;
    private final Masks masks;
    private final StridedCheck bounds;
    private final Streaming streaming;
    private final int lanes;

    WideAccess(Code code, Values values, VectorKernel kernel) {
        this.code = code;
        this.values = values;
        lanes = kernel.lanes();
        masks = new Masks(code, lanes);
        streaming = new Streaming(kernel);
        bounds = new StridedCheck(code, values, lanes);
    }

    @Override
    public boolean suits(Access access) {
        Shape shape = access.shape(values);
        if (access.isAtomic()
                || shape.isVarying()
                || (access.region() instanceof Region.Private && !shape.isUniform())) {
            return false;
        }
        long stride = bounds.strideOf(access);
        if (stride == 0 || access.isInterleaved()) {
            return true;
        }
        long spread = Math.abs(stride / access.element().bytes());
        boolean packed = stride % access.element().bytes() == 0
                && spread <= widestSpread(access)
                && spread > 0
                && spread * lanes <= MOST_ELEMENTS;
        return packed
                && (access.isLoad()
                        || (spread >= access.count() && (spread == access.count() || canMaskStore(access))));
    }

    @Override
    public List<Operand> write(Access access, String otherwise) {
        long stride = bounds.strideOf(access);
        long beyond = access.bytes() > Math.abs(stride)
                ? access.bytes() - (stride == 0 ? 0 : access.element().bytes())
                : 0;
        Operand lowest = bounds.lowest(access, Math.abs(stride) * lanes + beyond, otherwise);
        if (access.isLoad()) {
            return load(access, lowest);
        }
        if (stride == 0) {
            storeOnce(access, lowest);
        } else {
            store(access, lowest, stride, otherwise);
        }
        return List.of();
    }

    /** Reads what a load needs, given its lowest byte. The load suits this way, or is dense. */
    List<Operand> load(Access access, Operand lowest) {
        long stride = bounds.strideOf(access);
        if (stride == 0) {
            return loadOnce(access, lowest);
        }
        return suits(access) || lanes < 4
                ? load(access, lowest, stride)
                : new Transposer(
                                code,
                                access.element(),
                                access.isVolatile(),
                                lanes,
                                lane -> code.offset(lowest, lane * stride))
                        .load(access.count());
    }

    /** Stores the wanted elements of a vector. */
    static void storeWhere(Code code, Access access, Operand wanted, Operand vector, Operand place) {
        if (access.isInWorkspace()) {
            // A later load can be served from a whole store, but must wait for a masked one.
            code.store(code.select(wanted, vector, code.load(vector.type(), place)), place);
        } else {
            code.call(
                    Type.VOID,
                    "llvm.masked.store." + Code.suffix(vector.type()) + ".p0",
                    "",
                    vector,
                    place,
                    i32(1),
                    wanted);
        }
    }

    // Past this, a load for each lane and a transposition take fewer shuffles.
    private int widestSpread(Access access) {
        if (lanes < 4 || access.element().bits() < Integer.SIZE) {
            return Math.clamp(2L * access.count(), 4, 16);
        }
        return code.file().target() == Target.AVX512 ? 4 : access.element().bits() == Integer.SIZE ? 3 : 1;
    }

    private List<Operand> loadOnce(Access access, Operand place) {
        List<Operand> elements = new ArrayList<>();
        for (int i = 0; i < access.count(); i++) {
            Operand scalar = code.load(
                    access.element(),
                    code.offset(place, (long) i * access.element().bytes()),
                    access.isVolatile());
            elements.add(values.shape(access.instruction()).isUniform() ? scalar : code.splat(scalar, lanes));
        }
        return elements;
    }

    // Of lanes that write to one place, the last wins, as if the work-items had run in order.
    private void storeOnce(Access access, Operand place) {
        for (int i = 0; i < access.count(); i++) {
            Operand vector = access.inputs().get(i);
            Operand scalar = lanes == 1 ? vector : code.extract(vector, masks.lastLane(access.mask()));
            code.store(scalar, code.offset(place, (long) i * access.element().bytes()), access.isVolatile());
        }
    }

    private List<Operand> load(Access access, Operand lowest, long stride) {
        int spread = (int) Math.abs(stride) / access.element().bytes();
        List<Operand> elements = new ArrayList<>();
        // Where lanes overlap, as in a vload4 of neighbours, there is a load for each stride's worth of elements.
        for (int done = 0; done < access.count(); done += spread) {
            Operand place = code.offset(lowest, (long) done * access.element().bytes());
            Operand wide = code.load(new Type.Vector(access.element(), lanes * spread), place, access.isVolatile());
            for (int i = 0; i < Math.min(spread, access.count() - done); i++) {
                int element = i;
                elements.add(
                        stride == access.element().bytes()
                                ? wide
                                : code.shuffle(wide, wide, lanes, lane -> rank(lane, stride) * spread + element));
            }
        }
        return elements;
    }

    private void store(Access access, Operand lowest, long stride, String otherwise) {
        int spread = (int) Math.abs(stride) / access.element().bytes();
        int count = access.count();
        boolean plain = stride == access.element().bytes();
        Operand mask = access.mask();
        if (!canMaskStore(access)) {
            code.expect(masks.every(mask), otherwise);
            mask = masks.all();
        }
        Operand joined = code.concatenate(access.inputs());
        Operand wide = plain || access.isInterleaved()
                ? joined
                : code.shuffle(
                        joined, joined, lanes * spread, i -> i % spread % count * lanes + rank(i / spread, stride));
        String done = code.newLabel();
        // Without mask registers a masked store is slow even when every lane is on.
        if (spread == count && (mask.isTrue() || (code.file().target() != Target.AVX512 && !access.isInWorkspace()))) {
            String partial = code.newLabel();
            code.proceedIf(masks.every(mask), partial);
            streaming.store(code, access, wide, lowest);
            if (mask.isTrue()) {
                return;
            }
            code.jump(done);
            code.begin(partial);
        }
        Operand wanted = plain
                ? mask
                : code.shuffle(
                        mask, mask.like(0), lanes * spread, i -> i % spread < count ? rank(i / spread, stride) : lanes);
        storeWhere(code, access, wanted, wide, lowest);
        code.fallInto(done);
    }

    private boolean canMaskStore(Access access) {
        Target target = code.file().target();
        return access.isInWorkspace()
                || target == Target.AVX512
                || (target == Target.AVX2 && access.element().bits() >= Integer.SIZE);
    }

    /** The lane's place in memory order, and the other way round. */
    private int rank(int lane, long stride) {
        return stride > 0 ? lane : lanes - 1 - lane;
    }
}
