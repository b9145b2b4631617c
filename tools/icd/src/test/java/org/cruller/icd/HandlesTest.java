package org.cruller.icd;

import static java.lang.foreign.ValueLayout.JAVA_LONG;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.mockito.Mockito.mock;
import static org.mockito.Mockito.when;

import java.lang.foreign.Arena;
import java.util.Map;
import org.cruller.runtime.Context;
import org.cruller.runtime.Device;
import org.cruller.runtime.ErrorCode;
import org.cruller.runtime.OpenClException;
import org.cruller.runtime.driver.DeviceInfo;
import org.cruller.runtime.driver.Driver;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class HandlesTest {
    private static final long DISPATCH_TABLE = 0x1234;

    private final Arena arena = Arena.ofConfined();
    private final Device device = openDevice();

    @AfterEach
    void close() {
        device.close();
        arena.close();
    }

    @Test
    void shouldPointEachHandleAtTheDispatchTable() {
        Handles handles = handles(1000);
        for (int i = 0; i < 1000; i++) {
            Context context = device.createContext();
            long handle = handles.add(context, PropertyList.NONE);

            assertThat(Host.word(handle, 0)).isEqualTo(DISPATCH_TABLE);
            assertThat(Handles.of(context)).isEqualTo(handle);
            assertThat(context(handles, handle)).isSameAs(context);
        }
    }

    @ParameterizedTest
    @ValueSource(longs = {-8, -1, 1, 4, 8, 1 << 20, 1L << 35, Long.MIN_VALUE})
    void shouldRefuseAddressesNearAHandle(long distance) {
        Handles handles = handles(4);
        long handle = handles.add(device.createContext(), PropertyList.NONE);

        assertThatThrownBy(() -> context(handles, handle + distance))
                .hasMessageEndingWith("is not the handle of a live Context (CL_INVALID_CONTEXT)");
    }

    @Test
    void shouldReuseASlotOnlyAfterItsQuarantine() {
        Handles handles = handles(4 * Handles.QUARANTINE);
        long first = addAndRelease(handles);
        for (int i = 0; i < Handles.QUARANTINE; i++) {
            assertThat(addAndRelease(handles)).isNotEqualTo(first);
        }

        assertThatThrownBy(() -> context(handles, first)).isInstanceOf(OpenClException.class);
        assertThat(addAndRelease(handles)).isEqualTo(first);
    }

    @Test
    void shouldReleaseAnObjectForWhichNoHandleIsLeft() {
        Handles handles = handles(1);
        Context holder = device.createContext();
        long only = handles.add(holder, PropertyList.NONE);
        Context extra = device.createContext();

        assertThatThrownBy(() -> handles.add(extra, PropertyList.NONE))
                .hasMessage("All 1 handles are in use (CL_OUT_OF_RESOURCES)");
        assertThat(extra.isDestroyed()).isTrue();
        holder.release();
        assertThat(addAndRelease(handles)).isEqualTo(only);
    }

    private Handles handles(int capacity) {
        return new Handles(
                new Library(DISPATCH_TABLE, arena.allocate(JAVA_LONG, capacity).address(), capacity, 0, 0, 0));
    }

    private long addAndRelease(Handles handles) {
        try (Context context = device.createContext()) {
            return handles.add(context, PropertyList.NONE);
        }
    }

    private static Context context(Handles handles, long handle) {
        return handles.get(handle, Context.class, ErrorCode.INVALID_CONTEXT);
    }

    private static Device openDevice() {
        Driver driver = mock(Driver.class);
        when(driver.info()).thenReturn(new DeviceInfo("Mock", "Mock", 0, 1, 1, 1 << 20, 1 << 20, 64, 1));
        return Device.open(driver, null, Map.of());
    }
}
