package org.cruller.emulator;

import static java.lang.foreign.ValueLayout.JAVA_INT;
import static org.assertj.core.api.Assertions.assertThat;
import static org.cruller.intel.drm.Errno.EFAULT;
import static org.cruller.intel.drm.Errno.EINVAL;
import static org.cruller.intel.drm.Errno.ENOENT;
import static org.cruller.intel.drm.Errno.ENOSPC;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.List;
import java.util.function.Consumer;
import org.cruller.intel.drm.Exec;
import org.cruller.intel.drm.Gem;
import org.cruller.intel.drm.Ioctl;
import org.cruller.intel.gen9.Command;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class ExecbufferTest {
    private static final int PINNED = Exec.Entry.PINNED;
    private static final int PINNED_HIGH = PINNED | Exec.Entry.SUPPORTS_48B_ADDRESS;

    private record Flaw(String name, int errno, Consumer<Client> cause) {
        @Override
        public String toString() {
            return name;
        }
    }

    private final Client client = new Client();

    @AfterEach
    void close() {
        client.close();
    }

    static List<Flaw> flaws() {
        return List.of(
                new Flaw("no objects", EINVAL, c -> Exec.Buffer.BUFFER_COUNT.set(c.execbuffer, 0)),
                new Flaw("null list", EFAULT, c -> Exec.Buffer.BUFFERS_PTR.set(c.execbuffer, 0)),
                new Flaw("unknown flag", EINVAL, c -> Exec.Buffer.FLAGS.set(c.execbuffer, 1L << 40)),
                new Flaw("another engine", EINVAL, c -> Exec.Buffer.FLAGS.set(c.execbuffer, 3)),
                new Flaw("clip rectangles", EINVAL, c -> Exec.Buffer.NUM_CLIPRECTS.set(c.execbuffer, 1)),
                new Flaw("unknown context", ENOENT, c -> Exec.Buffer.RSVD1.set(c.execbuffer, 9)),
                new Flaw("odd start", EINVAL, c -> Exec.Buffer.BATCH_START_OFFSET.set(c.execbuffer, 4)),
                new Flaw("start past the end", EINVAL, c -> Exec.Buffer.BATCH_START_OFFSET.set(c.execbuffer, 4096)),
                new Flaw("too long", EINVAL, c -> Exec.Buffer.BATCH_LEN.set(c.execbuffer, 4104)),
                new Flaw("written batch", EINVAL, c -> Exec.Entry.FLAGS.set(c.entries, Exec.Entry.WRITE)),
                new Flaw("odd alignment", EINVAL, c -> Exec.Entry.ALIGNMENT.set(c.entries, 3 << 12)),
                new Flaw("unknown handle", ENOENT, c -> c.list(99, 0, 0)),
                new Flaw("listed twice", EINVAL, c -> c.list(c.batchHandle, 0, 0)),
                new Flaw("unknown object flag", EINVAL, c -> c.list(c.create(1), 0, 1 << 20)),
                new Flaw("pinned inside a page", EINVAL, c -> c.list(c.create(1), 0x20010, PINNED)),
                new Flaw("pinned too high", EINVAL, c -> c.list(c.create(1), 1L << 32, PINNED)),
                new Flaw("not sign-extended", EINVAL, c -> c.list(c.create(1), 1L << 47, PINNED_HIGH)),
                new Flaw("overlap", ENOSPC, c -> c.list(c.create(8192), Client.BATCH_ADDRESS - 4096, PINNED)),
                new Flaw("null relocations", EFAULT, c -> Exec.Entry.RELOCATION_COUNT.set(c.entries, 1)));
    }

    @ParameterizedTest
    @MethodSource("flaws")
    void shouldRefuse(Flaw flaw) {
        assertThat(client.run()).isZero();

        flaw.cause().accept(client);

        assertThat(client.run()).isEqualTo(flaw.errno());
    }

    @Test
    void shouldEvictAnObjectThatTheSubmissionDoesNotList() {
        int second = client.create(1);
        MemorySegment entry = client.list(client.create(1), -4096, PINNED_HIGH);
        client.write(Command.MI_STORE_DATA_IMM.header(), -4096, -1, 7, Command.MI_BATCH_BUFFER_END.header());
        assertThat(client.run()).isZero();

        Exec.Entry.HANDLE.set(entry, second);

        assertThat(client.run()).isZero();
        assertThat(client.map(second, 4).get(JAVA_INT, 0)).isEqualTo(7);
    }

    @Test
    void shouldPlaceAndRelocateAnObjectThatIsNotPinned() {
        int target = client.create(1);
        MemorySegment entry = client.list(target, 0, Exec.Entry.WRITE);
        Exec.Entry.ALIGNMENT.set(entry, 1 << 20);
        MemorySegment relocation = Arena.ofAuto().allocate(Exec.Relocation.BYTES);
        Exec.Relocation.TARGET_HANDLE.set(relocation, target);
        Exec.Relocation.OFFSET.set(relocation, 4);
        Exec.Relocation.DELTA.set(relocation, 8);
        Exec.Entry.RELOCATION_COUNT.set(client.entries, 1);
        Exec.Entry.RELOCS_PTR.set(client.entries, relocation.address());
        client.write(Command.MI_STORE_DATA_IMM.header(), 0, 0, 7, Command.MI_BATCH_BUFFER_END.header());

        assertThat(client.run()).isZero();
        assertThat(client.map(target, 12).get(JAVA_INT, 8)).isEqualTo(7);
        assertThat(Exec.Entry.OFFSET.get(entry)).isEqualTo(1 << 20);

        Exec.Relocation.OFFSET.set(relocation, 4092);
        assertThat(client.run()).isEqualTo(EINVAL);
    }

    @Test
    void shouldRefuseHostPagesThatAreNotMapped() {
        MemorySegment userptr = Client.argument(Ioctl.GEM_USERPTR);
        Gem.Userptr.USER_PTR.set(userptr, 4096);
        Gem.Userptr.USER_SIZE.set(userptr, 4096);
        assertThat(client.call(Ioctl.GEM_USERPTR, userptr)).isZero();

        client.list(Gem.Userptr.HANDLE.get(userptr), 0, 0);

        assertThat(client.run()).isEqualTo(EFAULT);
    }
}
