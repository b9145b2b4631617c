package org.cruller.tests.api;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.ByteArrayOutputStream;
import org.cruller.runtime.Buffer;
import org.cruller.runtime.CommandQueue;
import org.cruller.runtime.DeviceQueue;
import org.cruller.runtime.Event;
import org.cruller.runtime.Kernel;
import org.cruller.runtime.NdRange;
import org.cruller.runtime.ProfilingTimes;
import org.cruller.runtime.Program;
import org.junit.jupiter.api.Test;

class DeviceEnqueueTest extends OnEmulator {
    private static final String SOURCE = """
            #define ENQUEUE(range, ...) enqueue_kernel(get_default_queue(), CLK_ENQUEUE_FLAGS_NO_WAIT, range, __VA_ARGS__)
            #define APPEND(digit) ^{ *p = 10 * *p + digit; }

            void descend(global int *p, int depth) {
              atomic_inc(p + depth);
              if (depth < 3) ENQUEUE(ndrange_1D(2), ^{ descend(p, depth + 1); });
            }
            kernel void tree(global int *p) { descend(p, 0); }

            kernel void ordered(global int *p, queue_t queue) {
              clk_event_t gate = create_user_event(), second, marked;
              ENQUEUE(ndrange_1D(1), 1, &gate, &second, ^{ ENQUEUE(ndrange_1D(1), APPEND(3)); *p = 10 * *p + 2; });
              enqueue_marker(queue, 1, &second, &marked);
              ENQUEUE(ndrange_1D(1), 1, &marked, NULL, APPEND(4));
              int status = p[1];
              ENQUEUE(ndrange_1D(1), ^{ *p = 1; if (status <= 0) set_user_event_status(gate, status); });
              p[2] = is_valid_event(second) + 2 * is_valid_event(CLK_NULL_EVENT);
            }

            constant int squares[] = {0, 1, 4, 9};
            kernel void captures(global int *p, int step) {
              global int *before = p - 1;
              constant int *table = squares + step;
              int2 pair = (int2)(100, 1000);
              ENQUEUE(ndrange_1D(1, 7, 4), ^(local void *memory) {
                local int *shared = memory;
                shared[get_local_id(0)] = get_global_id(0);
                barrier(CLK_LOCAL_MEM_FENCE);
                before[get_global_id(0)] = shared[get_local_size(0) - 1] + pair.x * table[1] + pair.y;
              }, 16u);
            }

            constant char *global names[] = {"zero", "one"};
            kernel void speak(int index) {
              constant char *answer = index ? "yes" : "no";
              printf("%s ", names[index]);
              ENQUEUE(ndrange_1D(1), ^{ printf("%s", answer); });
            }

            kernel void flood(global int *p) {
              int result = ENQUEUE(ndrange_1D(1), ^{ atomic_inc(p); });
              if (result == CLK_SUCCESS) atomic_inc(p + 1); else p[2] = result;
            }
            """;

    private final DeviceQueue onDevice = context.deviceQueues().createDefault(4096);
    private final Program program = context.buildProgram(SOURCE, "-cl-std=CL2.0");

    @Test
    void shouldRunEachChildOnceBeforeTheNextLaunch() {
        CommandQueue timed = context.createQueue(CommandQueue.Property.PROFILING);
        Buffer counts = context.createBuffer(new int[4]);
        Kernel tree = program.createKernel("tree").setArguments(counts);
        Event first = timed.enqueue(tree, NdRange.of(3).withLocal(2));
        Event second = timed.enqueue(tree, NdRange.of(3).withLocal(2));
        tree.close();
        program.close();
        onDevice.close();

        second.await();
        assertThat(ints(counts)).containsExactly(6, 12, 24, 48);
        ProfilingTimes times = first.profilingTimes();
        assertThat(times.complete()).isGreaterThan(times.end());
    }

    @Test
    void shouldKeepToWaitListsAndCompleteAParentAfterItsChildren() {
        Buffer digits = context.createBuffer(new int[3]);
        queue.enqueueTask(program.createKernel("ordered").setArguments(digits, onDevice));
        assertThat(ints(digits)).containsExactly(1234, 0, 1);
    }

    @Test
    void shouldFailTheParentOfAChildThatCannotRun() {
        Kernel ordered = program.createKernel("ordered");
        Event failed = queue.enqueueTask(ordered.setArguments(context.createBuffer(new int[] {0, -7, 0}), onDevice));
        assertThatThrownBy(failed::await).hasMessageContaining("was set to -7");
        Event stuck = queue.enqueueTask(ordered.setArguments(context.createBuffer(new int[] {0, 1, 0}), onDevice));
        assertThatThrownBy(stuck::await).hasMessageContaining("a user event that no kernel has set");
    }

    @Test
    void shouldPassCapturesLocalMemoryAndARangeWithARemainder() {
        Buffer out = context.createBuffer(new int[7]);
        queue.enqueueTask(program.createKernel("captures").setArguments(out, 2));
        assertThat(ints(out)).containsExactly(1904, 1904, 1904, 1904, 1907, 1907, 1907);
    }

    @Test
    void shouldPrintStringsThatCameThroughMemory() {
        ByteArrayOutputStream printed = new ByteArrayOutputStream();
        device.setOutput(printed);
        queue.enqueueTask(program.createKernel("speak").setArguments(1)).await();
        assertThat(printed.toString(UTF_8)).isEqualTo("one yes");
    }

    @Test
    void shouldGiveAnErrorCodeOnceTheQueueIsFull() {
        int[] plain = flood(program);
        assertThat(plain[0]).isEqualTo(plain[1]).isBetween(20, 99);
        assertThat(plain[2]).as("CLK_ENQUEUE_FAILURE").isEqualTo(-101);
        assertThat(flood(context.buildProgram(SOURCE, "-cl-std=CL2.0 -g"))[2])
                .as("CLK_DEVICE_QUEUE_FULL")
                .isEqualTo(-161);
    }

    @Test
    void shouldUseEventsAgainOnceTheyAreReleased() {
        Kernel chain = context.buildProgram("""
                void link(global int *made, int left) {
                  clk_event_t event = create_user_event();
                  if (is_valid_event(event)) atomic_inc(made);
                  release_event(event);
                  if (get_global_id(0) == 0 && left > 0)
                    enqueue_kernel(get_default_queue(), 0, ndrange_1D(30000), ^{ link(made, left - 1); });
                }
                kernel void chain(global int *made) { link(made, 5); }
                """, "-cl-std=CL3.0").createKernel("chain");
        Buffer made = context.createBuffer(new int[1]);
        queue.enqueueTask(chain.setArguments(made));
        assertThat(ints(made)).containsExactly(150_001);
    }

    private int[] flood(Program built) {
        Buffer counts = context.createBuffer(new int[3]);
        queue.enqueue(built.createKernel("flood").setArguments(counts), NdRange.of(100));
        return ints(counts);
    }
}
