package org.cruller.tests;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.fields;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.Architectures.layeredArchitecture;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import org.junit.jupiter.api.Test;

/** The arrows between the modules. */
class ArchitectureTest {
    private static final JavaClasses PRODUCT = new ClassFileImporter()
            .withImportOption(ImportOption.Predefined.DO_NOT_INCLUDE_TESTS)
            .importPackages("org.cruller");

    @Test
    void shouldDependOnlyAlongTheArrows() {
        layeredArchitecture()
                .consideringOnlyDependenciesInLayers()
                .ensureAllClassesAreContainedInArchitecture()
                .layer("backend")
                .definedBy("org.cruller.backend..")
                .layer("runtime")
                .definedBy("org.cruller.runtime..")
                .layer("driver")
                .definedBy("org.cruller.intel..")
                .layer("emulator")
                .definedBy("org.cruller.emulator..")
                .layer("perf")
                .definedBy("org.cruller.perf..")
                .layer("icd")
                .definedBy("org.cruller.icd..")
                .layer("i915")
                .definedBy("org.cruller.i915..")
                .layer("bench")
                .definedBy("org.cruller.bench..")
                .layer("remote")
                .definedBy("org.cruller.remote..")
                .layer("cli")
                .definedBy("org.cruller.cli..")
                .whereLayer("backend")
                .mayNotAccessAnyLayer()
                .whereLayer("runtime")
                .mayOnlyAccessLayers("backend")
                .whereLayer("driver")
                .mayOnlyAccessLayers("runtime", "backend")
                .whereLayer("emulator")
                .mayOnlyAccessLayers("driver", "runtime", "backend")
                .whereLayer("perf")
                .mayOnlyAccessLayers("runtime", "backend")
                .whereLayer("icd")
                .mayOnlyAccessLayers("runtime", "backend", "emulator", "perf")
                .whereLayer("i915")
                .mayOnlyAccessLayers("runtime", "backend", "driver", "emulator", "perf")
                .whereLayer("bench")
                .mayOnlyAccessLayers("perf", "runtime")
                .whereLayer("remote")
                .mayOnlyBeAccessedByLayers("cli")
                .whereLayer("cli")
                .mayNotBeAccessedByAnyLayer()
                .check(PRODUCT);
    }

    @Test
    void shouldKeepTheObjectModelFromTheLayersUnderTheDriverSeam() {
        noClasses()
                .that()
                .resideInAnyPackage("org.cruller.intel..", "org.cruller.emulator..")
                .should()
                .dependOnClassesThat()
                .resideInAPackage("org.cruller.runtime")
                .check(PRODUCT);
    }

    @Test
    void shouldKeepTheOpenClFunctionsFromWhatIsUnderTheRuntime() {
        noClasses()
                .that()
                .resideInAPackage("org.cruller.icd")
                .and()
                .haveNameNotMatching(".*\\.Instruments(\\$.*)?")
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage("org.cruller.emulator..", "org.cruller.perf..")
                .check(PRODUCT);
    }

    @Test
    void shouldKeepNettyInTheServer() {
        noClasses()
                .that()
                .resideOutsideOfPackage("org.cruller.remote.server")
                .should()
                .dependOnClassesThat()
                .resideInAPackage("io.netty..")
                .check(PRODUCT);
    }

    @Test
    void shouldReassignNoStaticField() {
        fields().that().areStatic().should().beFinal().check(PRODUCT);
    }
}
