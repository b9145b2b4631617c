package org.cruller.runtime.driver;

import static java.util.Objects.requireNonNull;

import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Keeps the two sides of an {@link Interceptor} apart: the runtime sees only proxies, and the driver only its own
 * objects. A kernel is the runtime's but holds a buffer, so it gets a proxy on its way in.
 */
final class Proxies {
    private final Interceptor interceptor;

    Proxies(Interceptor interceptor) {
        this.interceptor = interceptor;
    }

    Object outward(Class<?> type, Object value) {
        if (handlerOf(value) instanceof Side side && side.owner() == this && side.type == DeviceKernel.class) {
            return side.target;
        }
        return Callback.isTable(type) ? proxy(type, value) : value;
    }

    private @Nullable Object inward(@Nullable Object value) {
        if (handlerOf(value) instanceof Side side && side.owner() == this) {
            return side.target;
        }
        return switch (value) {
            case DeviceKernel kernel -> proxy(DeviceKernel.class, kernel);
            case List<?> list -> list.stream().map(this::inward).toList();
            case null, default -> value;
        };
    }

    private Object proxy(Class<?> type, Object target) {
        return Proxy.newProxyInstance(type.getClassLoader(), new Class<?>[] {type}, new Side(type, target));
    }

    private static @Nullable InvocationHandler handlerOf(@Nullable Object value) {
        return value instanceof Proxy ? Proxy.getInvocationHandler(value) : null;
    }

    private final class Side implements InvocationHandler {
        final Class<?> type;
        final Object target;

        Side(Class<?> type, Object target) {
            this.type = type;
            this.target = target;
        }

        Proxies owner() {
            return Proxies.this;
        }

        @Override
        public @Nullable Object invoke(Object proxy, Method method, @Nullable Object @Nullable [] given) {
            List<@Nullable Object> arguments = given == null
                    ? Collections.emptyList()
                    : Arrays.stream(given).map(Proxies.this::inward).toList();
            Callback callback = new Callback(type, target, method, arguments);
            if (method.getDeclaringClass() == Object.class) {
                return requireNonNull(callback.proceed());
            }
            if (type == DeviceKernel.class) {
                return inward(callback.proceed());
            }
            Object result = interceptor.intercept(callback);
            return result == null ? null : outward(method.getReturnType(), result);
        }
    }
}
