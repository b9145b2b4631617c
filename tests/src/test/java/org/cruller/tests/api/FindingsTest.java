package org.cruller.tests.api;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.IntStream;
import org.cruller.runtime.Buffer;
import org.cruller.runtime.CommandQueue;
import org.cruller.runtime.Context;
import org.cruller.runtime.Device;
import org.cruller.runtime.Event;
import org.cruller.runtime.Kernel;
import org.cruller.runtime.NdRange;
import org.cruller.runtime.Program;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FindingsTest extends OnEmulator {
    @Test
    void shouldTellEachContextOfItsOwnFaults() {
        List<String> first = new ArrayList<>();
        List<String> second = new ArrayList<>();

        overrun(context, 3).await();
        Event one = overrun(device.createContext(first::add), 1);
        overrun(device.createContext(second::add), 2).await();
        one.await();

        assertThat(first)
                .containsExactly(
                        "out-of-bounds write of 4 bytes at offset 4 of p in kernel k, <source>:1, work-item (0, 0, 0)");
        assertThat(second).singleElement().asString().contains("offset 8 of p");
    }

    @ParameterizedTest
    @CsvSource({
        "0, p[9] = 1, out-of-bounds write",
        "1, p[9] = 1, out-of-bounds write",
        "1, *p = get_global_id(0), data race"
    })
    void shouldReportAPlaceOnceForEachBuild(String checks, String statement, String fault) {
        List<String> heard = new CopyOnWriteArrayList<>();
        try (Device own = open("CRULLER_CHECK", checks)) {
            for (int contexts = 0; contexts < 2; contexts++) {
                Context listening = own.createContext(heard::add);
                Program program = listening.createProgram("kernel void k(global int *p) { " + statement + "; }");
                buildAndLaunchTwice(program);
                buildAndLaunchTwice(program);
            }
        }

        assertThat(heard).hasSize(4).allMatch(text -> text.startsWith(fault));
    }

    @Test
    void shouldKeepAWorkItemThatFaultsInItsGroupsBarrier() {
        Buffer buffer = context.createBuffer(64 * Integer.BYTES);
        Kernel kernel = kernel("""
                kernel void k(global int *p) {
                  local int shared[64];
                  int i = get_local_id(0);
                  p[i + 60] = 0;
                  shared[i] = i;
                  barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
                  p[i] = shared[63 - i];
                }""");

        queue.enqueue(kernel.setArguments(buffer), NdRange.of(64).withLocal(64));

        assertThat(ints(buffer))
                .isEqualTo(IntStream.range(0, 64).map(i -> 63 - i).toArray());
    }

    private static void buildAndLaunchTwice(Program program) {
        program.build("");
        try (Kernel kernel = program.createKernel("k");
                CommandQueue queue = program.context().createQueue()) {
            kernel.setArguments(program.context().createBuffer(4));
            queue.enqueue(kernel, NdRange.of(2));
            queue.enqueue(kernel, NdRange.of(2));
            queue.finish();
        }
    }

    private static Event overrun(Context context, int index) {
        Kernel kernel = context.buildProgram("kernel void k(global int *p) { p[" + index + "] = 1; }")
                .createKernel("k");
        return context.createQueue().enqueue(kernel.setArguments(context.createBuffer(4)), NdRange.of(1));
    }
}
