package org.cruller.tests.api;

import static org.assertj.core.api.Assertions.assertThat;

import org.cruller.runtime.Buffer;
import org.cruller.runtime.Kernel;
import org.cruller.runtime.Program;
import org.junit.jupiter.api.Test;

class ProgramVariablesTest extends OnEmulator {
    private final Program program = context.buildProgram("""
            int counts[2] = {5, 6}, neighbour = 40, zeros[1000];
            int *global second = &counts[1];
            global int *constant first = counts;
            constant int primes[] = {2, 3, 5, 7};
            constant int *global chosen;

            kernel void change(int index) {
              static int calls = 1;
              *second += calls++;
              counts[index] *= 2;
              neighbour++;
              chosen = primes + calls;
            }
            kernel void show(global int *out) {
              out[0] = *first;
              out[1] = *second;
              out[2] = neighbour + zeros[out[2]];
              out[3] = chosen ? *chosen : -1;
            }
            """, "-cl-std=CL2.0");

    @Test
    void shouldShareVariablesBetweenKernelsAndCheckEachOnesBounds() {
        assertThat(show(program)).containsExactly(5, 6, 40, -1);
        change(0);
        change(2);
        assertThat(show(program)).containsExactly(10, 9, 42, 7);
        assertThat(program.variableBytes()).isGreaterThan(4000);
    }

    @Test
    void shouldStartAnewInEachBuild() {
        change(0);
        Program loaded = context.createProgram(program.binary());
        loaded.build("");
        assertThat(show(loaded)).containsExactly(5, 6, 40, -1);
        program.build("-cl-std=CL2.0");
        assertThat(show(program)).containsExactly(5, 6, 40, -1);
    }

    private void change(int index) {
        try (Kernel kernel = program.createKernel("change")) {
            queue.enqueueTask(kernel.setArguments(index));
        }
    }

    private int[] show(Program shown) {
        Buffer out = context.createBuffer(new int[4]);
        try (Kernel kernel = shown.createKernel("show")) {
            queue.enqueueTask(kernel.setArguments(out));
        }
        return ints(out);
    }
}
