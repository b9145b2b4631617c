package org.cruller.emulator;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static java.lang.foreign.ValueLayout.JAVA_INT;
import static org.assertj.core.api.Assertions.assertThat;

import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.ShrinkingMode;
import org.cruller.backend.exec.DispatchView;
import org.cruller.backend.exec.NativeKernel;
import org.cruller.intel.IntelDriver;
import org.cruller.intel.drm.Drm;
import org.cruller.intel.drm.Ioctl;
import org.cruller.intel.gen9.Command;
import org.cruller.runtime.driver.DeviceKernel;
import org.cruller.runtime.driver.Driver;
import org.cruller.runtime.driver.DriverException;
import org.cruller.runtime.driver.DriverException.Reason;

/** Damages the driver's batches and heaps on their way to the device. */
class MalformedBatchTest {
    /** Where a launch's descriptor, batch, payload, binding table and first surface states lie in its state. */
    private static final int[][] PARTS = {{64, 96}, {128, 512}, {128, 512}, {512, 672}, {2688, 2696}, {3648, 3776}};

    private static final List<Command> COMMANDS = List.of(Command.values());

    /** Goes to both ends of each surface, as far as machine code may. */
    private static final NativeKernel TOUCH = (dispatch, _, _, _, _) -> {
        for (int bti = 0; bti < 2; bti++) {
            MemorySegment surface = new DispatchView(dispatch).surface(bti);
            if (surface.byteSize() > 0) {
                surface.set(JAVA_BYTE, 0, surface.get(JAVA_BYTE, surface.byteSize() - 1));
            }
        }
    };

    @Property(seed = "1912", tries = 40, shrinking = ShrinkingMode.OFF)
    void shouldEndEveryBatchAndExplainEachFailure(@ForAll long seed) {
        Random random = new Random(seed);
        JavaKernels kernels = new JavaKernels();
        Findings findings = new Findings();
        int failed = 0;
        for (int round = 0; round < 40; round++) {
            Damager node = new Damager(new EmulatedNode(kernels, 2, findings), random);
            try (Driver driver = IntelDriver.open(node, "test", 2)) {
                DeviceKernel kernel = kernels.upload(driver, TOUCH);
                try {
                    JavaKernels.flush(driver, kernel, 5, 0, driver.alloc("a", 100), driver.alloc("b", 5000))
                            .sync();
                } catch (DriverException e) {
                    assertThat(e.reason()).isEqualTo(Reason.EXECUTION_FAILED);
                    failed++;
                }
            }
        }

        assertThat(failed).isPositive();
        assertThat(findings.failures).noneMatch(reason -> reason.contains("java.lang."));
    }

    private static final class Damager implements Drm {
        private final Drm node;
        private final Random random;
        private final List<MemorySegment> mappings = new ArrayList<>();

        Damager(Drm node, Random random) {
            this.node = node;
            this.random = random;
        }

        @Override
        public int ioctl(int request, MemorySegment argument) {
            if (request == Ioctl.GEM_EXECBUFFER2.request()) {
                for (int i = random.nextInt(6); i >= 0; i--) {
                    damage(mappings.getLast());
                }
            }
            return node.ioctl(request, argument);
        }

        private void damage(MemorySegment state) {
            int[] part = PARTS[random.nextInt(PARTS.length)];
            long offset = random.nextInt(part[0], part[1]) & -4;
            int value =
                    switch (random.nextInt(4)) {
                        case 0 -> random.nextInt();
                        case 1 -> random.nextInt(-1, 1);
                        case 2 -> COMMANDS.get(random.nextInt(COMMANDS.size())).header();
                        default -> state.get(JAVA_INT, offset) ^ 1 << random.nextInt(32);
                    };
            state.set(JAVA_INT, offset, value);
        }

        @Override
        public long mmap(long offset, long length) {
            long address = node.mmap(offset, length);
            mappings.add(MemorySegment.ofAddress(address).reinterpret(length));
            return address;
        }

        @Override
        public int munmap(long address, long length) {
            return node.munmap(address, length);
        }

        @Override
        public void close() {
            node.close();
        }
    }
}
