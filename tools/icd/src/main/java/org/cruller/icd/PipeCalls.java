package org.cruller.icd;

import static org.cruller.icd.Info.integers;
import static org.cruller.icd.Info.words;

import java.util.Set;
import org.cruller.runtime.Context;
import org.cruller.runtime.ErrorCode;
import org.cruller.runtime.MemoryFlag;
import org.cruller.runtime.Pipe;

/** The entry points of pipes. */
final class PipeCalls {
    private PipeCalls() {}

    static void create(Call call) {
        Context context = call.context();
        if (!Set.of(MemoryFlag.READ_WRITE, MemoryFlag.HOST_NO_ACCESS).containsAll(MemoryFlag.fromBits(call.word()))) {
            throw Call.invalidValue("A pipe has no flags but READ_WRITE and HOST_NO_ACCESS");
        }
        int packetBytes = call.integer();
        int maxPackets = call.integer();
        long[] properties = PropertyList.read(call.word(), ErrorCode.INVALID_VALUE);
        call.giveObject(context.createPipe(packetBytes, maxPackets), properties);
    }

    static void getInfo(Call call) {
        Pipe pipe = call.find(call.word(), Pipe.class, ErrorCode.INVALID_MEM_OBJECT);
        int query = call.integer();
        call.giveInfo(
                switch (query) {
                    case Cl.PIPE_PACKET_SIZE -> integers(pipe.packetBytes());
                    case Cl.PIPE_MAX_PACKETS -> integers(pipe.maxPackets());
                    case Cl.PIPE_PROPERTIES -> words(Handles.propertiesOf(pipe));
                    default -> throw Info.unknown(query);
                });
    }
}
