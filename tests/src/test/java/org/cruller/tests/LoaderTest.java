package org.cruller.tests;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Programs with Cruller's library in place of the loader, behind the system's own, and beside another vendor's. */
class LoaderTest {
    @ParameterizedTest
    @EnumSource
    void shouldAnswerEveryQueryOfClinfo(Loading loading) {
        assumeTrue(Run.isInstalled("clinfo"), "clinfo is not installed");

        checkAnswers(loading.run("clinfo"));
    }

    @Test
    void shouldCallBackThroughTheSystemLoader() {
        assertThat(Loading.SYSTEM_LOADER.run(CClient.build("events")).cleanOutput())
                .isEmpty();
    }

    @Test
    void shouldShareAProcessWithAnotherVendor(@TempDir Path vendors) throws IOException {
        Files.writeString(vendors.resolve("other.icd"), CClient.buildAlone("other_vendor", "-shared", "-fPIC") + "\n");
        ProcessBuilder client = Loading.SYSTEM_LOADER.command(CClient.build("two_vendors"));
        client.environment().put("OCL_ICD_VENDORS", Loading.register(vendors));

        assertThat(Run.of(client).cleanOutput()).isEmpty();
    }

    @Test
    void shouldNeedNoLoaderUnderTheLauncher() {
        Path client = CClient.build("transfers");
        if (!Files.exists(Loading.SYSTEM_LIBRARY)) {
            assertThat(Loading.LAUNCHER.run(client).cleanOutput()).isEmpty();
            return;
        }
        assumeTrue(Run.of(withoutLoader("true")).status() == 0, "This user cannot make a mount namespace");

        assertThat(Run.of(withoutLoader(client)).err()).contains("error while loading shared libraries");
        assertThat(Run.of(withoutLoader(Run.LAUNCHER, "run", client)).cleanOutput())
                .isEmpty();
    }

    private static ProcessBuilder withoutLoader(Object program, Object... arguments) {
        String hide = "mount --bind /dev/null " + Loading.SYSTEM_LIBRARY + " && exec \"$@\"";
        ProcessBuilder command = Run.command(program, arguments);
        command.command().addAll(0, List.of("env", "unshare", "-rm", "sh", "-c", hide, "sh"));
        return command;
    }

    private static void checkAnswers(Run clinfo) {
        assertThat(clinfo.cleanOutput())
                .containsPattern("Number of platforms +1\n")
                .containsPattern("Platform Name +Cruller\n")
                .containsPattern("Device Type +GPU\n")
                .containsPattern("Device Name .*(?i:emulated)")
                .contains("cl_khr_fp16")
                .doesNotContainPattern("error -?\\d+|size mismatch");
    }
}
