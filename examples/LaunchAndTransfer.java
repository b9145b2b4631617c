import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import org.cruller.runtime.*;

/** Times a launch with its finish, and transfers both ways, on the device that the environment chooses. */
void main() {
    try (Device device = Device.open()) {
        Context context = device.createContext();
        CommandQueue queue = context.createQueue();
        Kernel kernel = context.buildProgram("kernel void run(global int *p) { p[get_global_id(0)]++; }")
                .createKernel("run")
                .setArguments(context.createBuffer(256));
        double launch = medianNanos(50_000, () -> {
            queue.enqueue(kernel, NdRange.of(64));
            queue.finish();
        });
        System.out.printf("launch and finish %8.1f us%n", launch / 1e3);
        for (int bytes : new int[] {1 << 20, 64 << 20}) {
            byte[] noise = new byte[bytes];
            new Random(1).nextBytes(noise);
            MemorySegment host = Arena.ofAuto().allocate(bytes).copyFrom(MemorySegment.ofArray(noise));
            Buffer buffer = context.createBuffer(bytes);
            int rounds = Math.max(12, (512 << 20) / bytes);
            // The clock is read on the device, so it comes back only once the write has arrived.
            double write = medianNanos(rounds, () -> {
                queue.write(buffer, host);
                device.timestamp();
            });
            double read = medianNanos(rounds, () -> queue.read(buffer, host));
            System.out.printf("%2d MiB: write %5.2f GB/s, read %5.2f GB/s%n", bytes >> 20, bytes / write, bytes / read);
        }
    }
}

/** The first half of the rounds is the warm-up. */
double medianNanos(int rounds, Runnable step) {
    long[] nanos = new long[rounds];
    for (int i = 0; i < rounds; i++) {
        long start = System.nanoTime();
        step.run();
        nanos[i] = System.nanoTime() - start;
    }
    Arrays.sort(nanos, rounds / 2, rounds);
    return nanos[rounds * 3 / 4];
}
