package org.cruller.runtime;

import java.util.List;
import org.cruller.runtime.driver.DriverBuffer;
import org.cruller.runtime.driver.Gpgpu;
import org.jspecify.annotations.Nullable;

/** What a command does, as it was frozen at enqueue. Its event carries it. */
sealed interface EnqueueData permits EnqueueData.Launch, EnqueueData.Marker, Transfer {
    /** The objects that the command holds until it ends. */
    List<? extends Resource> uses();

    /** An ND-range, all set up but not flushed. */
    record Launch(
            String kernelName,
            String buildOptions,
            Gpgpu gpgpu,
            boolean timed,
            @Nullable DriverBuffer printfBuffer,
            @Nullable LaunchProfile profile,
            List<Resource> uses)
            implements EnqueueData {}

    /** A command that only takes its turn. The host and the device share memory, so maps and migrations are such. */
    record Marker(List<? extends Resource> uses) implements EnqueueData {
        static final Marker PLAIN = new Marker(List.of());
    }
}
