package org.cruller.cli;

import picocli.CommandLine.Command;

/** The help of {@code i915}, which the launcher script carries out. */
@Command(
        name = "i915",
        customSynopsis = "cruller i915 [OPTIONS] -- COMMAND [ARGUMENT...]",
        description = {
            "Runs a program with an emulated Skylake at /dev/dri/renderD128.",
            "Only that program and its children see the node. For example:",
            "",
            "  cruller i915 -- env OCL_ICD_VENDORS=/etc/OpenCL/vendors/intel.icd clinfo",
            "",
            "The options are --log-driver, --repeatable, --dump-batches, --fault and",
            "--timeout, as for 'cruller run'."
        })
final class I915Help {}
