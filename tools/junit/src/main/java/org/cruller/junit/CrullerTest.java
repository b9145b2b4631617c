package org.cruller.junit;

import java.lang.annotation.ElementType;
import java.lang.annotation.Inherited;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;
import org.junit.jupiter.api.extension.ExtendWith;

/**
 * Gives each test a device of its own, and fails the test on a leak or a finding. A test, its constructor and its {@code
 * BeforeEach} and {@code AfterEach} methods may take a {@link TestDevice}, or its {@code Device}, {@code Context},
 * {@code CommandQueue} or {@code Faults}. On a method, this adds to the annotation of its class.
 */
@Target({ElementType.TYPE, ElementType.METHOD})
@Retention(RetentionPolicy.RUNTIME)
@Inherited
@ExtendWith(CrullerExtension.class)
public @interface CrullerTest {
    /** Faults as {@code --fault} takes them, which hold from the opening of the device. */
    String faults() default "";

    /** Variables on top of the process's, each as {@code NAME=VALUE}. */
    String[] environment() default {};
}
