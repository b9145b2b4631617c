package org.cruller.emulator;

import static java.lang.foreign.ValueLayout.JAVA_LONG;
import static org.assertj.core.api.Assertions.assertThat;
import static org.mockito.ArgumentMatchers.any;
import static org.mockito.Mockito.doThrow;

import org.cruller.intel.drm.Exec;
import org.cruller.intel.gen9.Command;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class CommandStreamerTest {
    private static final int BATCH = (int) Client.BATCH_ADDRESS;
    private static final int RESULT = 2048;
    private static final int END = Command.MI_BATCH_BUFFER_END.header();
    private static final int JUMP = Command.MI_BATCH_BUFFER_START.header();
    private static final int CALL = JUMP | 1 << 22;
    private static final int STORE = Command.MI_STORE_DATA_IMM.header();
    private static final int[] STORE_REGISTER = {Command.MI_STORE_REGISTER_MEM.header(), 0x2580, BATCH + RESULT, 0, END
    };

    private final Client client = new Client();

    @AfterEach
    void close() {
        client.close();
    }

    @Test
    void shouldReturnFromASecondLevelBatch() {
        run(CALL, BATCH + 32, 0, STORE, BATCH + RESULT, 0, 1, END, STORE, BATCH + RESULT + 4, 0, 2, END);

        assertThat(result()).isEqualTo(2L << 32 | 1);
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 92, 93, 95, 96, 300})
    void shouldReadACommandWhereverThePrefetchEnds(int noops) {
        int[] batch = new int[noops + 6];
        System.arraycopy(new int[] {0x7a000003, 1 << 14, BATCH + RESULT, 0, 5, END}, 0, batch, noops, 6);

        run(batch);

        assertThat(result()).isEqualTo(5);
    }

    @Test
    void shouldKeepStateForEachContextUntilItIsReset() {
        int other = client.createContext();
        run(Command.MI_LOAD_REGISTER_IMM.header(), 0x2580, 42, END);

        Exec.Buffer.RSVD1.set(client.execbuffer, other);
        run(STORE_REGISTER);
        assertThat(result()).isZero();
        run(-1);

        Exec.Buffer.RSVD1.set(client.execbuffer, 0);
        run(STORE_REGISTER);
        assertThat(result()).isEqualTo(42);
        run(-1);
        run(STORE_REGISTER);
        assertThat(result()).isZero();
    }

    @ParameterizedTest
    @CsvSource({
        "0x100, 0x31, 16",
        "0x101, 0x31, -4",
        "0x102, 0x31, 2",
        "0x103, 0x31, 14",
        "0x104, 0x31, 12",
        "0x100, 0x33, 0",
        "0x101, 0x33, -1",
        "0x101, 0x32, 0"
    })
    void shouldComputeWithRegisters(int opcode, int outcome, int expected) {
        run(STORE, BATCH + RESULT, 0, 6, Command.MI_LOAD_REGISTER_MEM.header(), 0x2600, BATCH + RESULT, 0, END);
        run(Command.MI_LOAD_REGISTER_IMM.header(), 0x2608, 10, END);
        int loadA = 0x080 << 20 | 0x20 << 10;
        int loadB = 0x080 << 20 | 0x21 << 10;
        int store = 0x180 << 20;

        run(Command.MI_MATH.header() + 3, loadA, loadB | 1, opcode << 20, store | 2 << 10 | outcome, END);

        run(Command.MI_LOAD_REGISTER_REG.header(), 0x2610, 0x2580, END);
        run(STORE_REGISTER);
        assertThat((int) result()).isEqualTo(expected);
    }

    @Test
    void shouldSayWhatIsWrongWithABatch() {
        run(0x7b000005);
        run(0x7a000000, 0);
        run(STORE, 0x5000, 0, 1, END);
        run(JUMP, BATCH, 0);
        run(Command.GPGPU_WALKER.header());
        run(new int[1024]);

        assertThat(client.findings.failures)
                .containsExactly(
                        "header 0x7b000005 is no command that the emulator knows (command at 0x10000)",
                        "PIPE_CONTROL cannot have 2 dwords (command at 0x10000)",
                        "a store at 0x5000 is in no object that the submission lists (command at 0x10000)",
                        "the batch has not ended after 4194304 commands (command at 0x10000)",
                        "GPGPU_WALKER needs PIPELINE_SELECT for GPGPU and MEDIA_VFE_STATE before it (command at 0x10000)",
                        "the batch at 0x11000 is in no object that the submission lists (command at 0x11000)");
    }

    @Test
    void shouldOutliveAListenerThatThrows() {
        doThrow(new IllegalStateException("expected by the test"))
                .when(client.findings)
                .batchFailed(any());
        run(-1);

        run(STORE, BATCH + RESULT, 0, 1, END);

        assertThat(result()).isEqualTo(1);
    }

    private void run(int... dwords) {
        client.write(dwords);
        assertThat(client.run()).isZero();
    }

    private long result() {
        return client.batch.get(JAVA_LONG, RESULT);
    }
}
