package org.cruller.backend.exec;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static java.lang.foreign.ValueLayout.JAVA_INT;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.HexFormat;
import java.util.List;
import org.cruller.backend.abi.Size3;
import org.cruller.backend.gen9.flow.ThreadShape;
import org.cruller.backend.gen9.translate.ThreadAbi;
import org.junit.jupiter.api.Test;

/** Runs Gen9 code with none of Intel's tools at hand. */
class EuKernelTest {
    /** Channel n adds up the numbers from 1 to n in a loop, and stores the sum in dword n of surface 0. */
    private static final String TRIANGLES = "010060004c2640210000000010325476" // mov r10:uw 0x76543210:uv
            + "010060002812402040018d0000000000" // mov r2:d r10:uw
            + "01006000281e80200000000000000000" // mov r4 0
            + "09006000280a602040008d1e02000200" // shl r3 r2 2
            + "10006006200a002040008d1e00000000" // L64: cmp (le)f0.0 r2 0
            + "28006100000e00202800000028000000" // (f0.0) break
            + "408b0120e7040402" // add r4 r4 r2, compacted
            + "40006000280a402040008d1effffffff" // add r2 r2 -1
            + "27006000000000200000000ec8ffffff" // while L64
            + "3300600c7040000061000000006e0202" // sends r3 r4: untyped write
            + "3100600704020020e00f000610000082"; // end of thread

    private static final int UNTOUCHED = -1;

    private final HostLoader loader = HostLoader.fromEnvironment(System.getenv());

    @Test
    void shouldKeepEachChannelsResultThroughADivergentLoop() {
        assertThat(run(TRIANGLES, 0xff, 8)).containsExactly(0, 1, 3, 6, 10, 15, 21, 28);
    }

    @Test
    void shouldDropWritesOfChannelsThatAreOffOrOutOfBounds() {
        assertThat(run(TRIANGLES, 0x3d, 5)).containsExactly(0, UNTOUCHED, 3, 6, 10, UNTOUCHED, UNTOUCHED, UNTOUCHED);
    }

    @Test
    void shouldNameAMessageThatItLacks() {
        assertThatThrownBy(() -> run(TRIANGLES.replace("006e0202", "00c00302"), 0xff, 8))
                .isInstanceOf(KernelException.class)
                .hasMessage("the emulator lacks data port 1 message 0xf, at byte 136 of the kernel:"
                        + " sends (8|M0) null r3 r4 0x4C 0x0203C000");
    }

    @Test
    void shouldFaultAtAnAddressThatIsNotMapped() {
        assertThatThrownBy(() -> run(TRIANGLES.replace("006e0202", "ff6e0202"), 0xff, 8))
                .isInstanceOf(KernelException.class)
                .hasMessageStartingWith("GPU fault in work-group 0: a write at 0x0, which is in no object")
                .hasMessageContaining("at byte 136 of the kernel: sends");
    }

    private int[] run(String code, int mask, int surfaceDwords) {
        try (Arena arena = Arena.ofConfined()) {
            MemorySegment memory = arena.allocate(JAVA_INT, 8).fill((byte) UNTOUCHED);
            Dispatch dispatch = new Dispatch();
            dispatch.setGroups(Size3.ZERO, new Size3(1, 1, 1));
            dispatch.setSurface(0, memory.address(), surfaceDwords * 4L, 4096);
            dispatch.addResident(memory.address(), memory.byteSize(), 4096);
            dispatch.payload().set(JAVA_INT, ThreadAbi.THREADS, 1);
            dispatch.payload().set(JAVA_INT, ThreadAbi.LAST_MASK, mask);
            loader.loadGen9(arena.allocateFrom(JAVA_BYTE, HexFormat.of().parseHex(code)))
                    .specialise(new ThreadShape(8, mask == 0xff, 0, 0, List.of()), 1, 1, List.of())
                    .run(dispatch, new Workspace(), 0, 1, _ -> {});
            return memory.toArray(JAVA_INT);
        }
    }
}
