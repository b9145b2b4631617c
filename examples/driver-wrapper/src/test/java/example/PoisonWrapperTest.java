package example;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;

import org.cruller.runtime.Buffer;
import org.cruller.runtime.Context;
import org.cruller.runtime.Device;
import org.junit.jupiter.api.Test;

class PoisonWrapperTest {
    @Test
    void shouldBeFoundByAnOrdinaryDevice() {
        try (Device device = Device.open()) {
            Context context = device.createContext();
            Buffer buffer = context.createBuffer(8);
            int[] values = new int[2];

            context.createQueue().read(buffer, values);

            assertArrayEquals(new int[] {0xABABABAB, 0xABABABAB}, values);
        }
    }
}
