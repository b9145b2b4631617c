package org.cruller.emulator.fault;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.time.Duration;
import java.util.stream.LongStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.cruller.intel.drm.Errno;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FaultSpecTest {
    @Test
    void shouldReadEachKindOfRule() {
        assertThat(FaultSpec.parse("""
                        alloc=ENOMEM@3, GEM_WAIT @ 2+,Gpgpu.close=22@every4,eintr=5,
                        memory=1.5MiB,hang=2s@7,lost,delay=20ms,wrap,shuffle,seed=9,\r
                        """))
                .containsExactly(
                        new Fault.Fail("alloc", Errno.ENOMEM, new When.Nth(3)),
                        new Fault.Fail("GEM_WAIT", Errno.EIO, new When.From(2)),
                        new Fault.Fail("Gpgpu.close", Errno.EINVAL, new When.Every(4)),
                        new Fault.Storm(Errno.EINTR, 5, When.always()),
                        new Fault.MemoryLimit(3 << 19),
                        new Fault.Hang(Duration.ofSeconds(2), new When.Nth(7)),
                        new Fault.Lost(new When.Nth(1)),
                        new Fault.Delay(Duration.ofMillis(20), When.always()),
                        new Fault.Wrap(),
                        new Fault.Shuffle(9));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            aloc          | is no callback, ioctl or kind of fault
            alloc=ENOPE   | is no errno
            alloc@0       | count from 1
            alloc@101%    | from 0% to 100%
            alloc@soon    | is none of
            alloc@1=EIO   | NAME[=VALUE][@WHEN]
            ioctl=EINTR   | try again for ever
            memory=lots   | is no size
            memory=1G@2   | takes no @
            delay=-1      | is no time
            lost=3        | takes no value
            seed=x        | whole number
            """)
    void shouldNameTheRuleAndItsMistake(String rule, String reason) {
        assertThatThrownBy(() -> FaultSpec.parse("wrap," + rule)).hasMessageContainingAll("'" + rule + "'", reason);
    }

    @Test
    void shouldStrikeTheShareThatTheSeedChooses() {
        assertThat(struck("alloc@10%,seed=4"))
                .hasSizeBetween(900, 1100)
                .isEqualTo(struck("seed=4,alloc@10%"))
                .isNotEqualTo(struck("alloc@10%,seed=5"));
    }

    @Property(tries = 50, seed = "1")
    void shouldVisitEachWorkGroupOnce(@ForAll @IntRange(min = 1, max = 3000) int groups, @ForAll long seed) {
        Permutation order = new Permutation(groups, seed, 0);

        assertThat(LongStream.range(0, groups).map(order::apply).sorted().toArray())
                .isEqualTo(LongStream.range(0, groups).toArray());
    }

    private static long[] struck(String spec) {
        return LongStream.rangeClosed(1, 10_000)
                .filter(FaultSpec.parse(spec).getFirst().when()::strikes)
                .toArray();
    }
}
