package org.cruller.backend.builtins;

import org.cruller.backend.ir.Function;
import org.cruller.backend.ir.Value;
import org.jspecify.annotations.Nullable;

/** The pipe functions. clang gives each the packet's size and alignment as two further arguments. */
final class PipeFunctions {
    private PipeFunctions() {}

    static @Nullable Value expand(Code code, CompiledLibrary library, Call call) {
        String name = call.name();
        if (name.equals("is_valid_reserve_id") || name.equals("__cruller_null_reserve_id")) {
            return code.call(library.get("pipe", name.replace("__cruller_", "")), call.arguments());
        }
        if (!name.startsWith("__") || !name.contains("_pipe")) {
            return null;
        }
        if (name.contains("_commit_")) {
            return Code.NOTHING;
        }
        boolean namesEnd = name.endsWith("_ro") || name.endsWith("_wo");
        Function function = library.find("pipe", name.substring(2, name.length() - (namesEnd ? 3 : 0)));
        if (function == null || function.parameters().size() > call.count()) {
            return null;
        }
        return code.call(
                function, call.arguments().subList(0, function.parameters().size()));
    }
}
