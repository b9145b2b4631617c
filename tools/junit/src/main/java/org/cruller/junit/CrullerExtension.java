package org.cruller.junit;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.cruller.emulator.fault.Faults;
import org.cruller.runtime.CommandQueue;
import org.cruller.runtime.Context;
import org.cruller.runtime.Device;
import org.junit.jupiter.api.extension.AfterEachCallback;
import org.junit.jupiter.api.extension.ExtensionConfigurationException;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.jupiter.api.extension.ParameterContext;
import org.junit.jupiter.api.extension.ParameterResolutionException;
import org.junit.jupiter.api.extension.ParameterResolver;
import org.junit.platform.commons.support.AnnotationSupport;

/** Carries out {@link CrullerTest}. All its state is in each test's own store, so tests may run in parallel. */
public final class CrullerExtension implements ParameterResolver, AfterEachCallback {
    private static final ExtensionContext.Namespace NAMESPACE =
            ExtensionContext.Namespace.create(CrullerExtension.class);
    private static final Map<Class<?>, Function<TestDevice, Object>> PARTS = Map.of(
            TestDevice.class, device -> device,
            Device.class, TestDevice::device,
            Context.class, TestDevice::context,
            CommandQueue.class, TestDevice::queue,
            Faults.class, TestDevice::faults);

    @Override
    public ExtensionContextScope getTestInstantiationExtensionContextScope(ExtensionContext root) {
        return ExtensionContextScope.TEST_METHOD;
    }

    @Override
    public boolean supportsParameter(ParameterContext parameter, ExtensionContext test) {
        return PARTS.containsKey(parameter.getParameter().getType());
    }

    @Override
    public Object resolveParameter(ParameterContext parameter, ExtensionContext test) {
        Function<TestDevice, Object> part = PARTS.get(parameter.getParameter().getType());
        if (part == null || test.getTestMethod().isEmpty()) {
            throw new ParameterResolutionException("A device belongs to one test, so "
                    + parameter.getDeclaringExecutable().getName() + ", which serves several, cannot have one");
        }
        return part.apply(test.getStore(NAMESPACE)
                .getOrComputeIfAbsent(TestDevice.class, _ -> configure(test), TestDevice.class));
    }

    @Override
    public void afterEach(ExtensionContext test) {
        TestDevice device = test.getStore(NAMESPACE).remove(TestDevice.class, TestDevice.class);
        if (device != null) {
            // A test that ended early had no chance to release its objects.
            device.close(test.getExecutionException().isEmpty());
        }
    }

    private static TestDevice configure(ExtensionContext test) {
        List<CrullerTest> annotations = new ArrayList<>();
        for (ExtensionContext level = test;
                level != null;
                level = level.getParent().orElse(null)) {
            AnnotationSupport.findAnnotation(level.getElement(), CrullerTest.class)
                    .filter(found -> !annotations.contains(found))
                    .ifPresent(annotations::addFirst);
        }
        Map<String, String> variables = new HashMap<>();
        for (CrullerTest annotation : annotations) {
            for (String setting : annotation.environment()) {
                String[] parts = setting.split("=", 2);
                if (parts.length != 2) {
                    throw new ExtensionConfigurationException("'" + setting + "' is not NAME=VALUE");
                }
                variables.put(parts[0], parts[1]);
            }
        }
        TestDevice device = new TestDevice(variables);
        annotations.forEach(annotation -> device.faults().add(annotation.faults()));
        return device;
    }
}
