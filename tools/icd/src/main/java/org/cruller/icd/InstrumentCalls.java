package org.cruller.icd;

import java.lang.foreign.Arena;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.cruller.backend.abi.Size3;
import org.cruller.backend.exec.Finding;

/** The entry points of {@code cruller.h}, and the layout of its finding. */
final class InstrumentCalls {
    private static final int FINDING_HEAD_WORDS = 6;
    private static final int MAX_WORK_ITEMS = 2;
    private static final int DIMENSIONS = 3;

    private InstrumentCalls() {}

    static void start(Call call) {
        Map<String, String> environment = new HashMap<>(System.getenv());
        long list = call.word();
        for (int i = 0; list != 0 && Host.word(list, i) != 0; i++) {
            String setting = Host.text(Host.word(list, i));
            int equals = setting.indexOf('=');
            if (equals < 1) {
                throw Call.invalidValue("'" + setting + "' is not of the form NAME=VALUE");
            }
            environment.put(setting.substring(0, equals), setting.substring(equals + 1));
        }
        call.callee().openWithInstruments(environment);
    }

    static void addFaults(Call call) {
        call.callee().instruments().addFaults(Host.text(call.pointer("The text of the rules")));
    }

    static void takeFinding(Call call) {
        Finding finding = call.callee().instruments().takeFinding();
        if (finding != null) {
            call.givePointer(lastingCopy(finding));
        }
    }

    static void kernelTimes(Call call) {
        long[] times = call.callee().instruments().times(Host.text(call.pointer("The kernel's name")));
        Host.copyTo(call.pointer("The place for the times"), Info.words(times));
    }

    private static long lastingCopy(Finding finding) {
        List<Size3> items = finding.workItems().stream().limit(MAX_WORK_ITEMS).toList();
        long copy = Arena.global()
                .allocate((FINDING_HEAD_WORDS + MAX_WORK_ITEMS * DIMENSIONS) * Long.BYTES, Long.BYTES)
                .address();
        Host.copyTo(
                copy,
                Info.words(
                        lastingCopy(finding.kind().label()),
                        lastingCopy(finding.describe()),
                        lastingCopy(finding.kernel()),
                        lastingCopy(finding.source().file()),
                        finding.source().line(),
                        items.size()));
        long place = copy + FINDING_HEAD_WORDS * Long.BYTES;
        for (Size3 id : items) {
            Host.copyTo(place, Info.words(id.x(), id.y(), id.z()));
            place += DIMENSIONS * Long.BYTES;
        }
        return copy;
    }

    private static long lastingCopy(String text) {
        return Arena.global().allocateFrom(text).address();
    }
}
