package org.cruller.icd;

import static org.cruller.icd.Info.flag;
import static org.cruller.icd.Info.handle;
import static org.cruller.icd.Info.integers;
import static org.cruller.icd.Info.words;

import org.cruller.runtime.Context;
import org.cruller.runtime.ErrorCode;
import org.cruller.runtime.Sampler;

/** The entry points of {@code cl_sampler}. */
final class SamplerCalls {
    private SamplerCalls() {}

    static void create(Call call) {
        call.giveObject(call.context().createSampler(call.flag(), addressing(call.integer()), filter(call.integer())));
    }

    static void createWithProperties(Call call) {
        Context context = call.context();
        long[] properties = PropertyList.read(
                call.word(),
                ErrorCode.INVALID_VALUE,
                Cl.SAMPLER_NORMALIZED_COORDS,
                Cl.SAMPLER_ADDRESSING_MODE,
                Cl.SAMPLER_FILTER_MODE);
        long normalized = PropertyList.value(properties, Cl.SAMPLER_NORMALIZED_COORDS, 1);
        long addressing = PropertyList.value(properties, Cl.SAMPLER_ADDRESSING_MODE, Sampler.Addressing.CLAMP.value());
        long filter = PropertyList.value(properties, Cl.SAMPLER_FILTER_MODE, Sampler.Filter.NEAREST.value());
        call.giveObject(context.createSampler(normalized != 0, addressing(addressing), filter(filter)), properties);
    }

    static void getInfo(Call call) {
        Sampler sampler = call.sampler();
        int query = call.integer();
        call.giveInfo(
                switch (query) {
                    case Cl.SAMPLER_REFERENCE_COUNT -> integers(sampler.referenceCount());
                    case Cl.SAMPLER_CONTEXT -> handle(sampler.context());
                    case Cl.SAMPLER_NORMALIZED_COORDS -> flag(sampler.normalizedCoordinates());
                    case Cl.SAMPLER_ADDRESSING_MODE ->
                        integers(sampler.addressing().value());
                    case Cl.SAMPLER_FILTER_MODE -> integers(sampler.filter().value());
                    case Cl.SAMPLER_PROPERTIES -> words(Handles.propertiesOf(sampler));
                    default -> throw Info.unknown(query);
                });
    }

    private static Sampler.Addressing addressing(long value) {
        for (Sampler.Addressing addressing : Sampler.Addressing.values()) {
            if (addressing.value() == value) {
                return addressing;
            }
        }
        throw Call.invalidValue("No addressing mode is 0x" + Long.toHexString(value));
    }

    private static Sampler.Filter filter(long value) {
        for (Sampler.Filter filter : Sampler.Filter.values()) {
            if (filter.value() == value) {
                return filter;
            }
        }
        throw Call.invalidValue("No filter is 0x" + Long.toHexString(value));
    }
}
