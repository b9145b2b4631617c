package org.cruller.tests.api;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.stream.IntStream;
import org.cruller.runtime.Buffer;
import org.cruller.runtime.NdRange;
import org.cruller.runtime.Pipe;
import org.cruller.runtime.Program;
import org.junit.jupiter.api.Test;

class PipesTest extends OnEmulator {
    private final Program program = context.buildProgram("""
            kernel void put(write_only pipe int out, global int *results) {
              int value = 7;
              results[get_global_id(0)] = write_pipe(out, &value);
            }
            kernel void take(read_only pipe int in, global int *results) {
              int value;
              results[get_global_id(0)] = read_pipe(in, &value) == 0 ? value : -1;
            }
            kernel void put_runs(write_only pipe int out, global int *results) {
              int count = get_global_id(0) + 1 == get_global_size(0) ? 1 : 4;
              reserve_id_t run = reserve_write_pipe(out, count);
              results[get_global_id(0)] = is_valid_reserve_id(run) + is_valid_reserve_id(CLK_NULL_RESERVE_ID);
              for (int i = 0; i <= count; i++) write_pipe(out, run, i, &i);
              if (is_valid_reserve_id(run)) commit_write_pipe(out, run);
            }
            kernel void put_groups(write_only pipe int out, global int *results) {
              int value = get_local_id(0);
              reserve_id_t run = work_group_reserve_write_pipe(out, get_local_size(0));
              results[get_global_id(0)] = write_pipe(out, run, value, &value);
              work_group_commit_write_pipe(out, run);
            }
            kernel void take_sub_groups(read_only pipe int in, global int *results) {
              reserve_id_t run = sub_group_reserve_read_pipe(in, get_sub_group_size());
              read_pipe(in, run, get_sub_group_local_id(), &results[get_global_id(0)]);
              sub_group_commit_read_pipe(in, run);
            }
            kernel void count(read_only pipe int in, global int *results) {
              results[0] = 1000 * get_pipe_num_packets(in) + get_pipe_max_packets(in);
            }
            """, "-cl-std=CL2.0");

    @Test
    void shouldRefuseWhatDoesNotFitAndWrapAround() {
        Pipe pipe = context.createPipe(Integer.BYTES, 50);
        for (int round = 0; round < 3; round++) {
            assertThat(IntStream.of(run("put", pipe, NdRange.of(64))).sum()).isEqualTo(-14);
            assertThat(run("count", pipe, NdRange.of(1))).containsExactly(50_050);
            assertThat(IntStream.of(run("take", pipe, NdRange.of(64))).sum()).isEqualTo(50 * 7 - 14);
        }
    }

    @Test
    void shouldGrantASmallReservationBehindLargerOnesThatFail() {
        Pipe pipe = context.createPipe(Integer.BYTES, 10);
        assertThat(run("put_runs", pipe, NdRange.of(8))).containsExactly(1, 1, 0, 0, 0, 0, 0, 1);
        assertThat(run("take", pipe, NdRange.of(10))).containsExactly(0, 1, 2, 3, 0, 1, 2, 3, 0, -1);
    }

    @Test
    void shouldShareAReservationInAGroup() {
        Pipe pipe = context.createPipe(Integer.BYTES, 100);
        assertThat(IntStream.of(run("put_groups", pipe, NdRange.of(120).withLocal(40)))
                        .sum())
                .isEqualTo(-40);
        assertThat(run("take_sub_groups", pipe, NdRange.of(80).withLocal(80)))
                .isEqualTo(IntStream.range(0, 80).map(i -> i % 40).toArray());
    }

    @Test
    void shouldNotTakeABufferForAPipe() {
        Buffer buffer = context.createBuffer(1024);
        assertThatThrownBy(() -> program.createKernel("put").setArguments(buffer, buffer))
                .hasMessageContaining("needs a pipe");
        assertThatThrownBy(() -> context.createPipe(0, 1)).hasMessageContaining("CL_INVALID_PIPE_SIZE");
    }

    private int[] run(String kernel, Pipe pipe, NdRange range) {
        Buffer results = context.createBuffer(range.global().x() * Integer.BYTES);
        queue.enqueue(program.createKernel(kernel).setArguments(pipe, results), range);
        return ints(results);
    }
}
