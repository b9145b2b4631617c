package org.cruller.tests.api;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import org.cruller.runtime.Context;
import org.cruller.runtime.Event;
import org.cruller.runtime.Kernel;
import org.cruller.runtime.NdRange;
import org.junit.jupiter.api.Test;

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

    private static Event overrun(Context context, int index) {
        Kernel kernel = context.buildProgram("kernel void k(global int *p) { p[" + index + "] = 1; }")
                .createKernel("k");
        return context.createQueue().enqueue(kernel.setArguments(context.createBuffer(4)), NdRange.of(1));
    }
}
