package org.cruller.backend.codegen;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.cruller.backend.codegen.Operand.i64;
import static org.cruller.backend.ir.Type.I64;

import java.util.ArrayList;
import java.util.List;
import org.cruller.backend.abi.KernelInfo;
import org.cruller.backend.abi.Size3;
import org.cruller.backend.exec.Dispatch;
import org.cruller.backend.ir.Detail;
import org.cruller.backend.ir.Function;
import org.cruller.backend.ir.Instruction;
import org.cruller.backend.ir.Op;
import org.cruller.backend.ir.Type;
import org.cruller.backend.ir.WorkItem;
import org.cruller.backend.vectorize.Mapping;
import org.cruller.backend.vectorize.Specialisation;
import org.cruller.backend.vectorize.VectorKernel;
import org.jspecify.annotations.Nullable;

/**
 * Writes a kernel's entry point, {@code void (dispatch, workspace, first group, group count)}: a loop over groups, and
 * in it, for each continuation, loops over the group's vectors.
 */
public final class KernelWriter {
    /** Exported u64s: the bytes of workspace that any call needs, those for each vector kept, the lanes, and their dimension. */
    public static final String NEEDS_SYMBOL = "needs";

    private static final Operand FIRST = new Operand(I64, "%first");
    private static final Operand COUNT = new Operand(I64, "%count");

    private final VectorKernel kernel;
    private final Code code;
    private final WorkspaceLayout layout;
    private final Frame frame;
    private final Carried carried;
    private final Masks masks;
    private final @Nullable Turns turns;

    private KernelWriter(VectorKernel kernel, LlvmFile file) {
        this.kernel = kernel;
        code = new Code(file);
        long accesses = 0;
        for (Function part : kernel.continuations()) {
            for (Instruction instruction : part.instructions()) {
                accesses += instruction.op().isAccess() ? 1 : 0;
            }
        }
        layout = new WorkspaceLayout(accesses, kernel.info().profiling() == null ? 0 : Probes.workspaceBytes(kernel));
        frame = new Frame(code, kernel, layout);
        carried = new Carried(code, kernel);
        masks = new Masks(code, kernel.lanes());
        turns = kernel.has(Op.PAUSE) ? new Turns(code, kernel, layout) : null;
    }

    /** The kernel as the text of an LLVM module. */
    public static String write(VectorKernel kernel, Target target) {
        LlvmFile file = new LlvmFile(target);
        new KernelWriter(kernel, file).define();
        return file.toString();
    }

    /** The entry point's name, which profilers and debuggers show. */
    public static String symbol(KernelInfo info) {
        return "kernel." + info.name();
    }

    private void define() {
        if (kernel.info().profiling() == null) {
            writeGroups();
        } else {
            frame.probes().begin();
            writeGroups();
            frame.probes().flush();
        }
        Streaming.finish(code, kernel);
        if (code.file().target() != Target.SSE4) {
            code.call(Type.VOID, "llvm.x86.avx.vzeroupper", "");
        }
        code.statement("ret void");
        code.define(
                "void @" + LlvmFile.quote(symbol(kernel.info()).getBytes(UTF_8)),
                List.of(Frame.DISPATCH, Frame.WORKSPACE, FIRST, COUNT),
                "");
        long fixed = layout.vectorsOffset() + carried.vectorBytes() + WorkspaceLayout.WIDEST_ACCESS;
        long each = kernel.keepsVectors() ? carried.vectorBytes() : 0;
        code.file()
                .add("@" + NEEDS_SYMBOL + " = constant [4 x i64] [" + i64(fixed) + ", " + i64(each) + ", "
                        + i64(kernel.lanes()) + ", " + i64(kernel.axis(0)) + "]");
    }

    private void writeGroups() {
        Span span = new Span(FIRST, COUNT);
        String end = code.newLabel();
        if (kernel.facts().mapping() == Mapping.SPAN) {
            span = span.aligned(code, kernel.lanes(), shared(WorkItem.Query.LOCAL_SIZE, 0), groupCount(0));
            code.proceedIf(code.compare("ne", span.count(), 0), end);
        }
        writeGroups(span);
        code.fallInto(end);
    }

    private void writeGroups(Span span) {
        List<Code.Variable> counters = new ArrayList<>();
        Operand rest = span.first();
        for (int d = 0; d < 3; d++) {
            counters.add(code.variable(d == 2 ? rest : code.binary("urem", rest, groupCount(d))));
            rest = d == 2 ? rest : code.binary("udiv", rest, groupCount(d));
        }
        Code.Variable left = code.variable(span.count());
        String again = code.newLabel();
        code.fallInto(again);
        Operand taken = kernel.facts().mapping() == Mapping.SPAN
                ? code.intrinsic(
                        "umin", code.get(left), code.binary("sub", groupCount(0), code.get(counters.getFirst())))
                : i64(1);
        List<Operand> group = new ArrayList<>();
        List<Operand> origin = new ArrayList<>();
        List<Operand> size = new ArrayList<>();
        Size3 known = kernel.facts().loopSize();
        for (int d = 0; d < 3; d++) {
            group.add(code.add(
                    frame.dispatched(I64, Dispatch.FIRST_GROUP_OFFSET + (long) kernel.axis(d) * Long.BYTES),
                    code.get(counters.get(d))));
            Operand before = code.binary("mul", group.get(d), shared(WorkItem.Query.ENQUEUED_LOCAL_SIZE, d));
            origin.add(code.add(shared(WorkItem.Query.GLOBAL_OFFSET, d), before));
            size.add(known != null ? i64(known.get(d)) : shared(WorkItem.Query.LOCAL_SIZE, d));
        }
        if (taken.known() == null) {
            size.set(0, code.binary("mul", size.getFirst(), taken));
        }
        writeContinuations(group, origin, size);
        Operand carry = taken;
        for (int d = 0; d < 3; d++) {
            Operand next = code.add(code.get(counters.get(d)), carry);
            Operand wraps = code.compare("eq", next, groupCount(d));
            code.set(counters.get(d), code.select(wraps, i64(0), next));
            carry = code.resize(wraps, I64, false);
        }
        Operand remaining = code.binary("sub", code.get(left), taken);
        code.set(left, remaining);
        code.proceedIf(code.compare("eq", remaining, 0), again);
    }

    private void writeContinuations(List<Operand> group, List<Operand> origin, List<Operand> size) {
        List<String> labels = new ArrayList<>();
        kernel.continuations().forEach(_ -> labels.add(code.newLabel()));
        String finished = code.newLabel();
        notePlace(kernel.axis(0), origin.getFirst());
        code.jump(labels.getFirst());
        for (int number = 0; number < labels.size(); number++) {
            Function part = kernel.continuations().get(number);
            code.begin(labels.get(number));
            carried.beginContinuation();

            writeVectors(number, group, origin, size);
            if (turns != null) {
                turns.finish();
            }
            Operand next = carried.endContinuation(part);
            for (Instruction instruction : part.instructions()) {
                if (instruction.op() == Op.YIELD && instruction.detail() instanceof Detail.Index target) {
                    code.proceedIf(code.compare("ne", next, target.index()), labels.get(target.index()));
                }
            }
            code.jump(finished);
        }
        code.begin(finished);
    }

    private void writeVectors(int number, List<Operand> group, List<Operand> origin, List<Operand> size) {
        Code.Variable place = code.variable(i64(layout.vectorsOffset()));
        Long row = size.getFirst().known();
        boolean isOneVector = row != null && row <= kernel.lanes();
        if (isOneVector) {
            notePlace(3, i64(0));
        }
        code.repeat(size.get(2), 1, z -> {
            Operand globalZ = code.add(origin.get(2), z);
            notePlace(2, globalZ);
            code.repeat(size.get(1), 1, y -> {
                Operand globalY = code.add(origin.get(1), y);
                notePlace(kernel.axis(1), globalY);
                code.repeat(size.getFirst(), kernel.lanes(), x -> {
                    if (!isOneVector) {
                        notePlace(3, x);
                    }
                    Operand offset = code.get(place);
                    code.set(place, code.add(offset, kernel.keepsVectors() ? carried.vectorBytes() : 0));
                    List<Operand> global = List.of(code.add(origin.getFirst(), x), globalY, globalZ);
                    writeVector(
                            number,
                            new Position(group, List.of(x, y, z), global, code.offset(Frame.WORKSPACE, offset)),
                            size.getFirst());
                });
            });
        });
    }

    private void writeVector(int number, Position position, Operand rowLength) {
        Long known = rowLength.known();
        boolean isWhole = known != null
                ? known % kernel.lanes() == 0
                : kernel.facts().has(Specialisation.Fact.WHOLE_VECTORS) && !kernel.isTurned();
        Operand existing = isWhole
                ? masks.all()
                : masks.below(code.binary("sub", rowLength, position.local().getFirst()));
        if (turns != null) {
            turns.start(position, existing);
            return;
        }
        String end = code.newLabel();
        Operand mask = carried.beginVector(position.memory(), existing, number == 0, end);
        new BodyWriter(
                        code,
                        kernel,
                        frame,
                        carried,
                        position,
                        kernel.byLane().continuations().get(number))
                .write(mask, end);
        code.begin(end);
    }

    // A fault's report needs these, and a store is cheaper than a register that lives through the kernel. Each
    // stands outside as many loops as it can, since stores queue up behind those that miss the cache.
    private void notePlace(int word, Operand id) {
        code.store(id, Frame.WORKSPACE, WorkspaceLayout.PLACE_OFFSET + (long) word * Long.BYTES);
    }

    private Operand shared(WorkItem.Query query, int dimension) {
        return frame.shared(query, kernel.axis(dimension));
    }

    private Operand groupCount(int dimension) {
        return frame.dispatched(I64, Dispatch.GROUP_COUNT_OFFSET + (long) kernel.axis(dimension) * Long.BYTES);
    }
}
