package org.cruller.backend.codegen;

import static org.cruller.backend.codegen.Operand.i64;
import static org.cruller.backend.ir.Type.I32;
import static org.cruller.backend.ir.Type.I64;

import java.util.Arrays;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.Map;
import org.cruller.backend.abi.KernelParameter;
import org.cruller.backend.abi.Payload;
import org.cruller.backend.exec.Dispatch;
import org.cruller.backend.ir.AddressSpace;
import org.cruller.backend.ir.Parameter;
import org.cruller.backend.ir.Type;
import org.cruller.backend.ir.WorkItem;
import org.cruller.backend.vectorize.MemoryPlan;
import org.cruller.backend.vectorize.Region;
import org.cruller.backend.vectorize.VectorKernel;
import org.jspecify.annotations.Nullable;

/** What holds for a whole call of a kernel's code: its arguments and its regions, each read once at the start. */
final class Frame {
    static final Operand DISPATCH = new Operand(Operand.POINTER, "%dispatch");
    static final Operand WORKSPACE = new Operand(Operand.POINTER, "%workspace");

    /** Where a region lies on the host, and its size. */
    record Bounds(Operand base, Operand size) {}

    private final Code code;
    private final Code start;
    private final VectorKernel kernel;
    private final WorkspaceLayout layout;
    private final Map<String, Operand> loaded = new HashMap<>();
    private final IdentityHashMap<Region, Bounds> bounds = new IdentityHashMap<>();
    private final Operand payload;
    private int ranges;
    private @Nullable Probes probes;

    Frame(Code code, VectorKernel kernel, WorkspaceLayout layout) {
        this.code = code;
        start = code.prologue();
        this.kernel = kernel;
        this.layout = layout;
        payload = read(Operand.POINTER, DISPATCH, Dispatch.PAYLOAD_OFFSET);
    }

    Operand dispatched(Type type, long offset) {
        return read(type, DISPATCH, offset);
    }

    Operand shared(WorkItem.Query query, int dimension) {
        return read(I64, payload, Payload.offset(query, dimension));
    }

    /** An argument, or that element of it. A pointer is its address. */
    Operand argument(Parameter parameter, long element) {
        Type type = parameter.type() instanceof Type.Pointer
                ? I64
                : parameter.type().element();
        return read(
                type, payload, kernel.info().parameters().get(parameter.index()).offset() + element * type.bytes());
    }

    /** The address that the kernel sees for the start of a surface, a variable in one, or a local argument. */
    Operand addressOf(Region region) {
        if (region instanceof Region.Variable variable) {
            return start.add(addressOf(variable.all()), variable.offset());
        }
        return region instanceof Region.Surface surface
                ? dispatched(I64, Dispatch.surfaceOffset(surface.bti()) + Dispatch.RANGE_GPU_OFFSET)
                : start.add(localOffset(((Region.LocalArgument) region).parameter()), AddressSpace.LOCAL_WINDOW);
    }

    /** A range of its own for an access that may lead anywhere. It starts empty. */
    Operand newRange() {
        if (ranges == 0) {
            start.store(DISPATCH, WORKSPACE, WorkspaceLayout.DISPATCH_OFFSET);
        }
        Operand range = start.offset(WORKSPACE, layout.rangeOffset(ranges++));
        start.store(i64(0), range, Dispatch.RANGE_SIZE_OFFSET);
        return range;
    }

    Probes probes() {
        if (probes == null) {
            probes = new Probes(code, kernel, this, layout.profileOffset());
        }
        return probes;
    }

    /** For any region that does not move during the call. */
    Bounds boundsOf(Region region) {
        return bounds.computeIfAbsent(region, this::locate);
    }

    /** The kernel's constants, with room after them for the unused elements of a wide load. */
    static Operand constants(LlvmFile file, MemoryPlan memory) {
        return file.data("constants", Arrays.copyOf(memory.constants(), memory.constants().length + 128), 128);
    }

    private Bounds locate(Region region) {
        return switch (region) {
            case Region.Surface surface -> {
                int range = Dispatch.surfaceOffset(surface.bti());
                yield new Bounds(
                        dispatched(Operand.POINTER, range + Dispatch.RANGE_HOST_OFFSET),
                        dispatched(I64, range + Dispatch.RANGE_SIZE_OFFSET));
            }
            case Region.Variable variable -> {
                Bounds all = locate(variable.all());
                Operand rest = start.intrinsic("usub.sat", all.size(), i64(variable.offset()));
                yield new Bounds(
                        start.offset(all.base(), variable.offset()),
                        start.intrinsic("umin", rest, i64(variable.size())));
            }
            case Region.LocalVariable variable -> new Bounds(local(i64(variable.offset())), i64(variable.size()));
            case Region.LocalArgument argument -> {
                Operand offset = localOffset(argument.parameter());
                Operand size =
                        start.resize(read(I32, payload, Payload.localSizeOffset(argument.parameter())), I64, false);
                yield new Bounds(
                        local(offset), start.intrinsic("umin", size, start.binary("sub", localBytes(), offset)));
            }
            case Region.AllLocal _ -> new Bounds(local(i64(0)), localBytes());
            case Region.ConstantVariable variable ->
                new Bounds(
                        start.offset(constants(start.file(), kernel.memory()), variable.offset()),
                        i64(variable.size()));
            case Region.ByValue struct ->
                new Bounds(
                        start.offset(payload, struct.parameter().offset()),
                        i64(struct.parameter().size()));
            case Region.Private _, Region.Anywhere _ ->
                throw new IllegalArgumentException(region + " has no fixed place");
        };
    }

    private Operand local(Operand offset) {
        return start.offset(WORKSPACE, start.add(offset, WorkspaceLayout.LOCAL_OFFSET));
    }

    private Operand localBytes() {
        return dispatched(I64, Dispatch.LOCAL_BYTES_OFFSET);
    }

    private Operand localOffset(KernelParameter parameter) {
        return start.intrinsic("umin", start.resize(read(I32, payload, parameter.offset()), I64, false), localBytes());
    }

    private Operand read(Type type, Operand table, long offset) {
        return loaded.computeIfAbsent(
                Operand.nameOf(type) + table.text() + "+" + offset, _ -> start.load(type, table, offset));
    }
}
