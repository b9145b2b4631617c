package org.cruller.runtime.driver;

import org.jspecify.annotations.Nullable;

/** Stands between the runtime and every callback of a driver and of the objects that it gives, whatever they are. */
@FunctionalInterface
public interface Interceptor {
    /** Returns the callback's result, which is usually that of {@link Callback#proceed}. */
    @Nullable
    Object intercept(Callback callback);

    default Driver wrap(Driver driver) {
        return (Driver) new Proxies(this).outward(Driver.class, driver);
    }
}
