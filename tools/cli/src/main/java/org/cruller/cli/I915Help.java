package org.cruller.cli;

import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

/** The help of {@code i915}, which the launcher script carries out. */
@Command(
        name = "i915",
        customSynopsis = "cruller i915 [OPTIONS] -- COMMAND [ARGUMENT...]",
        description = {
            "Runs a program with an emulated Skylake at /dev/dri/renderD128.",
            "Only that program and its children see the node. For example:",
            "",
            "  cruller i915 -- env OCL_ICD_VENDORS=/etc/OpenCL/vendors/intel.icd clinfo",
            ""
        })
final class I915Help {
    @Mixin
    EmulatorOptions emulator = new EmulatorOptions();
}
