package org.cruller.tests.api;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.cruller.tests.api.OnEmulator.open;

import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.cruller.backend.exec.Finding;
import org.cruller.runtime.Buffer;
import org.cruller.runtime.CommandQueue;
import org.cruller.runtime.Context;
import org.cruller.runtime.Device;
import org.cruller.runtime.Kernel;
import org.cruller.runtime.NdRange;
import org.cruller.runtime.Program;
import org.junit.jupiter.api.Test;

class ChecksTest {
    @Test
    void shouldFollowSharedMemoryAndBuffersThatAreTwoArguments() {
        List<Finding> findings = new CopyOnWriteArrayList<>();
        try (Device device = open("CRULLER_CHECK", "1")) {
            device.setFindingHandler(findings::add);
            Context context = device.createContext();
            CommandQueue queue = context.createQueue();
            Program program = context.buildProgram("""
                    kernel void follow(global int *global *list, global int *out) { *out = (*list)[*out]; }
                    kernel void shift(global const int *in, global int *out) {
                      out[get_global_id(0)] = in[get_global_id(0) + 1];
                    }
                    """, "-cl-std=CL2.0");
            Buffer list = context.createSharedBuffer(8);
            Buffer values = context.createSharedBuffer(8);
            list.sharedBytes().set(ValueLayout.JAVA_LONG, 0, values.sharedAddress());
            values.sharedBytes().set(ValueLayout.JAVA_INT, 0, 1);
            Buffer out = context.createBuffer(new int[65]);
            Kernel follow = program.createKernel("follow").setArguments(list, out);
            follow.setReachable(List.of(values));
            Kernel shift = program.createKernel("shift").setArguments(context.createBuffer(new int[65]), out);

            queue.enqueue(shift, NdRange.of(64));
            queue.enqueue(follow, NdRange.of(1));
            queue.finish();
            assertThat(findings).isEmpty();

            queue.enqueue(follow, NdRange.of(1));
            queue.enqueueFill(out, MemorySegment.ofArray(new int[1]), 0, 4);
            queue.enqueue(shift.setArguments(out, out), NdRange.of(64));
            queue.finish();
        }

        assertThat(findings)
                .map(finding -> finding.kernel() + " " + finding.kind().label())
                .containsExactly("follow uninitialised", "shift race");
    }

    @Test
    void shouldRefuseToSuppressAKindThatDoesNotExist() {
        assertThatThrownBy(() -> open("CRULLER_CHECK", "1", "CRULLER_SUPPRESS", "leak,blur:races"))
                .hasMessageContaining("CRULLER_SUPPRESS has 'blur:races', and takes [KERNEL:]KIND");
    }
}
