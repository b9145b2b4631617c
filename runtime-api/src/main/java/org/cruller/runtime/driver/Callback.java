package org.cruller.runtime.driver;

import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/**
 * A call on its way to a driver. The target, the arguments and the result are that driver's own objects.
 *
 * @param table the interface that the runtime knows the target by
 */
public record Callback(Class<?> table, Object target, Method method, List<@Nullable Object> arguments) {
    /** Such as {@code Gpgpu.flush}. */
    public String name() {
        return name(table, method);
    }

    /** Makes the call. */
    public @Nullable Object proceed() {
        try {
            return method.invoke(target, arguments.toArray());
        } catch (InvocationTargetException e) {
            if (e.getCause() instanceof Error error) {
                throw error;
            }
            throw e.getCause() instanceof RuntimeException thrown ? thrown : new IllegalStateException(e.getCause());
        } catch (IllegalAccessException e) {
            throw new LinkageError(method.toString(), e);
        }
    }

    /** The {@link #name} of each callback that there is. */
    public static Set<String> allNames() {
        Set<String> names = new TreeSet<>();
        collect(Driver.class, names);
        return names;
    }

    /** Whether objects of this type are a driver's, with callbacks of their own. */
    public static boolean isTable(Class<?> type) {
        return type.isInterface()
                && !type.isSealed()
                && type != DeviceKernel.class
                && type.getPackageName().equals(Driver.class.getPackageName());
    }

    private static void collect(Class<?> table, Set<String> names) {
        for (Method method : table.getMethods()) {
            if (!Modifier.isStatic(method.getModifiers())
                    && names.add(name(table, method))
                    && isTable(method.getReturnType())) {
                collect(method.getReturnType(), names);
            }
        }
    }

    private static String name(Class<?> table, Method method) {
        return table.getSimpleName() + "." + method.getName();
    }
}
