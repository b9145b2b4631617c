package org.cruller.backend.binary;

import java.util.ArrayList;
import java.util.List;
import org.cruller.backend.abi.KernelInfo;
import org.cruller.backend.abi.KernelParameter;
import org.cruller.backend.abi.Payload;
import org.cruller.backend.abi.Size3;
import org.cruller.backend.profiling.ProfilingBuffer;

/** The stored form of a {@link KernelInfo}. */
final class KernelInfoCodec {
    private KernelInfoCodec() {}

    static void write(Encoder out, KernelInfo info) {
        out.string(info.name());
        out.number(info.parameters().size());
        for (KernelParameter parameter : info.parameters()) {
            out.string(parameter.name());
            out.string(parameter.typeName());
            out.choice(parameter.kind());
            out.string(parameter.access());
            out.string(parameter.qualifiers());
            out.number(parameter.offset());
            out.number(parameter.size());
            out.number(parameter.bti());
        }
        out.number(info.payloadBytes());
        out.number(info.localBytes());
        out.number(info.privateBytes());
        Size3 required = info.requiredLocalSize();
        out.flag(required != null);
        for (int d = 0; required != null && d < 3; d++) {
            out.number(required.get(d));
        }
        out.string(info.attributes());
        out.flag(info.uniformGroups());
        out.number(info.printfBti());
        out.number(info.printfStrings().size());
        for (String text : info.printfStrings()) {
            out.string(text);
        }
        ProfilingBuffer profiling = info.profiling();
        out.flag(profiling != null);
        if (profiling != null) {
            out.number(profiling.bti());
            out.number(profiling.points());
            out.flag(profiling.logsThreads());
        }
        out.number(info.variablesBti());
        out.number(info.requestsBti());
    }

    static KernelInfo read(Decoder in) {
        return new KernelInfo(
                in.string(),
                parameters(in),
                in.number(Payload.ARGUMENTS_OFFSET, Integer.MAX_VALUE),
                in.number(0, Integer.MAX_VALUE),
                in.number(0, Integer.MAX_VALUE),
                in.flag() ? new Size3(in.number(), in.number(), in.number()) : null,
                in.string(),
                in.flag(),
                bti(in),
                strings(in),
                in.flag() ? profiling(in) : null,
                bti(in),
                bti(in));
    }

    private static List<KernelParameter> parameters(Decoder in) {
        List<KernelParameter> parameters = new ArrayList<>();
        for (int i = in.count(); i > 0; i--) {
            parameters.add(new KernelParameter(
                    in.string(),
                    in.string(),
                    in.choice(KernelParameter.Kind.values()),
                    in.string(),
                    in.string(),
                    in.number(0, Integer.MAX_VALUE),
                    in.number(0, Integer.MAX_VALUE),
                    bti(in)));
        }
        return List.copyOf(parameters);
    }

    private static ProfilingBuffer profiling(Decoder in) {
        return new ProfilingBuffer(
                in.number(0, KernelInfo.MAX_SURFACES - 1), in.number(1, ProfilingBuffer.MAX_POINTS), in.flag());
    }

    private static int bti(Decoder in) {
        return in.number(KernelInfo.NO_BTI, KernelInfo.MAX_SURFACES - 1);
    }

    private static List<String> strings(Decoder in) {
        List<String> strings = new ArrayList<>();
        for (int i = in.count(); i > 0; i--) {
            strings.add(in.string());
        }
        return List.copyOf(strings);
    }
}
