package org.cruller.cli;

import java.io.IOException;
import java.util.concurrent.Callable;
import org.cruller.perf.KernelTimer;
import org.cruller.runtime.CommandQueue;
import org.cruller.runtime.Context;
import org.cruller.runtime.Device;
import org.cruller.runtime.Kernel;
import org.cruller.runtime.Program;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;

/** Runs the examples through the Java API. */
@Command(name = "demo", description = "Runs the example kernels, checks their results and prints their times.")
final class DemoCommand implements Callable<Integer> {
    @Override
    public Integer call() throws IOException {
        boolean allRight = true;
        try (Device device = Device.open();
                Context context = device.createContext();
                CommandQueue queue = context.createQueue()) {
            System.out.println(device.info().name() + ", " + device.info().computeUnits() + " compute units\n");
            KernelTimer timer = KernelTimer.start(device);
            for (Example example : Example.values()) {
                try (Program program = context.buildProgram(example.source());
                        Kernel kernel = program.createKernel(example.kernelName())) {
                    boolean right = example.runAndCheck(queue, kernel);
                    System.out.printf("%-16s %s%n", kernel.name(), right ? "ok" : "WRONG RESULT");
                    allRight &= right;
                }
            }
            System.out.print("\n" + timer.times().summaryReport());
        }
        return allRight ? ExitCode.OK : ExitCode.SOFTWARE;
    }
}
