package org.cruller.icd;

import static org.cruller.icd.Info.words;

import org.cruller.backend.abi.KernelInfo;
import org.cruller.backend.abi.Size3;
import org.cruller.backend.abi.SubGroups;
import org.jspecify.annotations.Nullable;

/** {@code clGetKernelSubGroupInfo}: how a kernel's work-groups are cut into sub-groups. */
final class SubGroupQueries {
    private SubGroupQueries() {}

    static void getInfo(Call call) {
        KernelInfo kernel = call.kernel().info();
        call.optionalDevice();
        int query = call.integer();
        long inputBytes = call.word();
        long input = call.word();
        int size = SubGroups.size(kernel);
        Size3 required = kernel.requiredLocalSize();
        call.giveInfo(
                switch (query) {
                    case Cl.KERNEL_MAX_SUB_GROUP_SIZE_FOR_NDRANGE -> {
                        localSize(inputBytes, input);
                        yield words(size);
                    }
                    case Cl.KERNEL_SUB_GROUP_COUNT_FOR_NDRANGE ->
                        words(Math.ceilDiv(localSize(inputBytes, input).volume(), size));
                    case Cl.KERNEL_LOCAL_SIZE_FOR_SUB_GROUP_COUNT -> {
                        if (inputBytes != Long.BYTES || input == 0) {
                            throw Call.invalidValue("The input must be a count of sub-groups, in one size_t");
                        }
                        Size3 local = localSizeFor(Host.word(input, 0), size, required);
                        yield cut(local, call.peekWord());
                    }
                    case Cl.KERNEL_MAX_NUM_SUB_GROUPS ->
                        words(Math.ceilDiv(required == null ? KernelInfo.MAX_GROUP_SIZE : required.volume(), size));
                    // OpenCL C has no way to ask for a number of sub-groups.
                    case Cl.KERNEL_COMPILE_NUM_SUB_GROUPS -> words(0);
                    case Cl.KERNEL_COMPILE_SUB_GROUP_SIZE_INTEL -> words(SubGroups.requiredSize(kernel));
                    default -> throw Info.unknown(query);
                });
    }

    /** For {@code CL_DEVICE_SUB_GROUP_SIZES_INTEL}. */
    static byte[] sizes() {
        return words(SubGroups.SIZES.stream().mapToLong(size -> size).toArray());
    }

    private static Size3 localSize(long bytes, long array) {
        if (array == 0 || !isOneToThreeWords(bytes)) {
            throw Call.invalidValue("The input must be a local size, in one to three size_t");
        }
        return Host.sizes(array, (int) bytes / Long.BYTES, 1);
    }

    /** A local size that makes that many full sub-groups, or zeros if the kernel can run in none such. */
    private static Size3 localSizeFor(long count, int size, @Nullable Size3 required) {
        if (count < 1 || count > KernelInfo.MAX_GROUP_SIZE / size) {
            return Size3.ZERO;
        }
        if (required == null) {
            return new Size3(count * size, 1, 1);
        }
        return required.volume() == count * size ? required : Size3.ZERO;
    }

    // The room for the answer says how many dimensions are wanted.
    private static byte[] cut(Size3 local, long room) {
        long[] sides = new long[isOneToThreeWords(room) ? (int) room / Long.BYTES : 3];
        long volume = 1;
        for (int d = 0; d < sides.length; d++) {
            sides[d] = local.get(d);
            volume *= sides[d];
        }
        return words(volume == local.volume() ? sides : new long[sides.length]);
    }

    private static boolean isOneToThreeWords(long bytes) {
        return bytes == Long.BYTES || bytes == 2 * Long.BYTES || bytes == 3 * Long.BYTES;
    }
}
