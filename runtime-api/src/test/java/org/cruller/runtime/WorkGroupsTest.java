package org.cruller.runtime;

import static org.assertj.core.api.Assertions.assertThat;
import static org.cruller.runtime.ErrorCode.INVALID_WORK_DIMENSION;
import static org.cruller.runtime.ErrorCode.INVALID_WORK_GROUP_SIZE;
import static org.cruller.runtime.OnFakeDevice.assertRefused;

import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.LongRange;
import org.cruller.backend.abi.KernelInfo;
import org.cruller.backend.abi.Size3;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class WorkGroupsTest {
    private static final KernelInfo ANY = FakeCompiler.KERNELS.get(0);
    private static final KernelInfo EIGHT_BY_TWO = FakeCompiler.KERNELS.get(2);

    @Property(seed = "1", tries = 300)
    void shouldChooseGroupsThatTileTheRange(
            @ForAll @LongRange(min = 1, max = 1L << 33) long x,
            @ForAll @LongRange(min = 1, max = 5000) long y,
            @ForAll @LongRange(min = 1, max = 50) long z) {
        WorkGroups groups = cut(NdRange.of(x, y, z));
        Size3 size = groups.size();
        Size3 count = groups.pieces().getFirst().count();
        assertThat(size.volume()).isBetween(1L, (long) KernelInfo.MAX_GROUP_SIZE);
        assertThat(new Size3(size.x() * count.x(), size.y() * count.y(), size.z() * count.z()))
                .isEqualTo(new Size3(x, y, z));
    }

    @ParameterizedTest
    @CsvSource({"1, 1", "48, 48", "256, 64", "1000, 250", "1048576, 256", "1021, 1021", "1018, 1018", "1031, 1"})
    void shouldFillLanesFirstAndThenCores(long global, long local) {
        assertThat(cut(NdRange.of(global)).size().x()).isEqualTo(local);
    }

    @Test
    void shouldKeepToTheRequiredSize() {
        assertThat(WorkGroups.of(NdRange.of(16, 16), EIGHT_BY_TWO, 4, KernelInfo.MAX_GROUP_SIZE)
                        .size())
                .isEqualTo(new Size3(8, 2, 1));
        assertRefused(
                INVALID_WORK_GROUP_SIZE,
                "is not the (8, 2, 1) that fixed requires",
                () -> WorkGroups.of(NdRange.of(16, 16).withLocal(4, 4), EIGHT_BY_TWO, 4, KernelInfo.MAX_GROUP_SIZE));
    }

    @Test
    void shouldRefuseABadLocalSize() {
        NdRange range = NdRange.of(2048, 2048);
        assertRefused(INVALID_WORK_GROUP_SIZE, "does not divide", () -> cut(range.withLocal(3, 1)));
        assertRefused(INVALID_WORK_GROUP_SIZE, "from 1 to 1024", () -> cut(range.withLocal(0, 1)));
        assertRefused(INVALID_WORK_GROUP_SIZE, "from 1 to 1024", () -> cut(range.withLocal(64, 32)));
        assertRefused(ErrorCode.INVALID_WORK_ITEM_SIZE, "dimension 1", () -> cut(range.withLocal(1, 2048)));
    }

    @Test
    void shouldRefuseARangeThatOverflows() {
        assertRefused(ErrorCode.INVALID_GLOBAL_WORK_SIZE, "2^63", () -> cut(NdRange.of(1L << 32, 1L << 31)));
        assertRefused(ErrorCode.INVALID_GLOBAL_WORK_SIZE, "2^63", () -> cut(NdRange.of(-1)));
        assertRefused(
                ErrorCode.INVALID_GLOBAL_OFFSET,
                "size_t",
                () -> cut(NdRange.of(8).withOffset(-4)));
    }

    @Test
    void shouldRefuseWrongDimensions() {
        assertRefused(INVALID_WORK_DIMENSION, "not 0", NdRange::of);
        assertRefused(INVALID_WORK_DIMENSION, "not 4", () -> NdRange.of(1, 1, 1, 1));
        assertRefused(INVALID_WORK_DIMENSION, "given 2", () -> NdRange.of(8).withLocal(2, 2));
    }

    private static WorkGroups cut(NdRange range) {
        return WorkGroups.of(range, ANY, 4, KernelInfo.MAX_GROUP_SIZE);
    }
}
