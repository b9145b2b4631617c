package org.cruller.backend.builtins;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.cruller.backend.abi.EnqueueLayout;
import org.cruller.backend.abi.KernelInfo;
import org.cruller.backend.abi.SubGroups;
import org.cruller.backend.ir.AddressSpace;
import org.cruller.backend.ir.Constant;
import org.cruller.backend.ir.Detail;
import org.cruller.backend.ir.Function;
import org.cruller.backend.ir.Instruction;
import org.cruller.backend.ir.Op;
import org.cruller.backend.ir.SourceLine;
import org.cruller.backend.ir.Type;
import org.cruller.backend.ir.Value;
import org.jspecify.annotations.Nullable;

/** Device-side enqueue: ranges, events, and requests for the buffer that {@link EnqueueLayout} describes. */
final class EnqueueFunctions {
    /** Stays a call until the kernel's other surfaces are numbered. */
    static final String REQUESTS = "__cruller_requests";

    private static final Value NULL = Constant.zero(Type.GENERIC_POINTER);

    private EnqueueFunctions() {}

    static @Nullable Value expand(Code code, CompiledLibrary library, Call call) {
        return switch (call.name()) {
            case "get_default_queue",
                    "create_user_event",
                    "is_valid_event",
                    "retain_event",
                    "release_event",
                    "set_user_event_status",
                    "capture_event_profiling_info",
                    "enqueue_marker" -> code.call(library.get("enqueue", call.name()), call.arguments());
            case "__cruller_null_event" -> code.call(library.get("enqueue", "null_event"), call.arguments());
            case "ndrange_1D" -> range(code, call, 1);
            case "ndrange_2D" -> range(code, call, 2);
            case "ndrange_3D" -> range(code, call, 3);
            case "__enqueue_kernel_basic",
                    "__enqueue_kernel_basic_events",
                    "__enqueue_kernel_varargs",
                    "__enqueue_kernel_events_varargs" -> enqueue(code, library, call);
            case "__get_kernel_work_group_size_impl" -> Constant.i32(KernelInfo.MAX_GROUP_SIZE);
            case "__get_kernel_preferred_work_group_size_multiple_impl" ->
                Constant.i32(KernelInfo.PREFERRED_GROUP_MULTIPLE);
            case "__get_kernel_max_sub_group_size_for_ndrange_impl" -> Constant.i32(SubGroups.DEFAULT_SIZE);
            case "__get_kernel_sub_group_count_for_ndrange_impl" ->
                code.call(
                        library.get("enqueue", "sub_group_count"),
                        List.of(call.argument(0), Constant.i32(SubGroups.DEFAULT_SIZE)));
            default -> null;
        };
    }

    /** Gives the request buffer the next binding table index. */
    static void bindRequests(Function kernel) {
        int bti = kernel.kernel().surfaceCount();
        Instruction surface = new Instruction(
                Op.SURFACE,
                new Type.Pointer(AddressSpace.GLOBAL),
                new Detail.Index(bti),
                List.of(),
                SourceLine.UNKNOWN);
        Map<Value, Value> calls = new HashMap<>();
        for (Instruction instruction : kernel.instructions()) {
            if (instruction.op() == Op.CALL && instruction.detail().equals(new Detail.Name(REQUESTS))) {
                calls.put(instruction, surface);
            }
        }
        kernel.replaceInstructions(calls);
        kernel.entry().instructions().addFirst(surface);
        kernel.setKernel(kernel.kernel().withRequests(bti));
    }

    /** The library takes every form's arguments at once, and no flags. */
    private static Value enqueue(Code code, CompiledLibrary library, Call call) {
        List<Value> arguments = new ArrayList<>(List.of(call.argument(0), call.argument(2)));
        if (!call.name().contains("events")) {
            arguments.addAll(List.of(Constant.i32(0), NULL, NULL));
        }
        arguments.addAll(call.arguments().subList(3, call.count()));
        if (!call.name().contains("varargs")) {
            arguments.addAll(List.of(Constant.i32(0), NULL));
        }
        return code.call(library.get("enqueue", "enqueue_kernel"), arguments);
    }

    /** After the place for the result come the global size; or that and the local size; or an offset and those. */
    private static Value range(Code code, Call call, int dimensions) {
        Value range = call.argument(0);
        int global = call.count() == 4 ? 2 : 1;
        Value offsets = global == 2 ? call.argument(1) : null;
        Value local = global + 1 < call.count() ? call.argument(global + 1) : null;
        code.store(code.builder().offset(range, EnqueueLayout.RANGE_DIMENSIONS.value()), Constant.i64(dimensions));
        sizes(code, range, EnqueueLayout.RANGE_OFFSET, offsets, dimensions, 0);
        sizes(code, range, EnqueueLayout.RANGE_GLOBAL, call.argument(global), dimensions, 1);
        sizes(code, range, EnqueueLayout.RANGE_LOCAL, local, dimensions, local == null ? 0 : 1);
        return Code.NOTHING;
    }

    private static void sizes(
            Code code, Value range, EnqueueLayout field, @Nullable Value given, int dimensions, long otherwise) {
        for (int d = 0; d < 3; d++) {
            Value size = Constant.i64(otherwise);
            if (given != null && d < dimensions) {
                size = dimensions == 1
                        ? given
                        : code.load(Type.I64, code.builder().offset(given, (long) d * Long.BYTES));
            }
            code.store(code.builder().offset(range, field.value() + (long) d * Long.BYTES), size);
        }
    }
}
