package example;

import java.util.Map;
import org.cruller.runtime.driver.Driver;
import org.cruller.runtime.driver.DriverBuffer;
import org.cruller.runtime.driver.DriverWrapper;
import org.cruller.runtime.driver.Interceptor;

/** Fills each new buffer with 0xAB, so that a program which counts on fresh memory being zero shows it. */
public final class PoisonWrapper implements DriverWrapper {
    @Override
    public Driver wrap(Driver driver, Map<String, String> environment) {
        Interceptor poison = callback -> {
            Object result = callback.proceed();
            if (callback.name().equals("Driver.alloc") && result instanceof DriverBuffer buffer) {
                buffer.map().fill((byte) 0xAB);
            }
            return result;
        };
        return poison.wrap(driver);
    }
}
