package org.cruller.intel.drm;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** An ordinary file stands in for the node: it can be mapped, and it refuses every request. */
class RenderNodeTest {
    @TempDir
    Path folder;

    @Test
    void shouldPassOnTheKernelsErrorNumbers() throws IOException {
        RenderNode node = new RenderNode(Files.createFile(folder.resolve("not a node")));
        MemorySegment version = Arena.ofAuto().allocate(Ioctl.VERSION.bytes());

        assertThat(node.ioctl(Ioctl.VERSION.request(), version)).isEqualTo(-Errno.ENOTTY);
        node.close();
        assertThat(node.ioctl(Ioctl.VERSION.request(), version)).isEqualTo(-Errno.EBADF);
    }

    @Test
    void shouldMapAtAnOffset() throws IOException {
        byte[] pages = new byte[2 * Drm.PAGE_BYTES];
        pages[Drm.PAGE_BYTES] = 42;
        try (RenderNode node = new RenderNode(Files.write(folder.resolve("pages"), pages))) {
            long address = node.mmap(Drm.PAGE_BYTES, Drm.PAGE_BYTES);

            assertThat(MemorySegment.ofAddress(address).reinterpret(1).get(JAVA_BYTE, 0))
                    .isEqualTo((byte) 42);
            assertThat(node.munmap(address, Drm.PAGE_BYTES)).isZero();
            assertThat(node.mmap(1, Drm.PAGE_BYTES)).isEqualTo(-Errno.EINVAL);
        }
    }

    @Test
    void shouldNameAMissingNode() {
        assertThatThrownBy(() -> new RenderNode(folder.resolve("renderD128")))
                .isInstanceOf(IOException.class)
                .hasMessageContaining("renderD128");
    }
}
