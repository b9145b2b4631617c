package org.cruller.backend.frontend;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.cruller.backend.ir.Function;
import org.jspecify.annotations.Nullable;

/** An index of the definitions in LLVM's textual IR, which reads a function only when asked. Thread-safe. */
public final class LlvmModule {
    private final Cursor text;
    private final TypeReader types = new TypeReader();
    private final GlobalReader globals = new GlobalReader(types);
    private final Metadata metadata;
    private final Map<String, Integer> functions = new LinkedHashMap<>();
    private final List<String> kernels = new ArrayList<>();
    private final Map<Integer, Integer> attributeGroups = new HashMap<>();

    public LlvmModule(String llvm) {
        text = new Cursor(llvm);
        metadata = new Metadata(text);
        for (Cursor in = text.at(0); !in.atEnd(); in.nextLine()) {
            index(in);
        }
    }

    /** The defined functions, in source order. */
    public Set<String> functionNames() {
        return Collections.unmodifiableSet(functions.keySet());
    }

    /** The kernels among them. */
    public List<String> kernelNames() {
        return Collections.unmodifiableList(kernels);
    }

    /** A fresh copy of the function, if it is defined here. All copies share their globals. */
    public synchronized @Nullable Function function(String name) {
        Integer position = functions.get(name);
        if (position == null) {
            return null;
        }
        Function function = new FunctionReader(this, text.at(position)).read();
        globals.initialiseNew();
        return function;
    }

    TypeReader types() {
        return types;
    }

    GlobalReader globals() {
        return globals;
    }

    Metadata metadata() {
        return metadata;
    }

    boolean hasAttribute(int group, String attribute) {
        Integer position = attributeGroups.get(group);
        return position != null && text.at(position).find(attribute);
    }

    private void index(Cursor in) {
        if (in.take('!')) {
            if (Character.isDigit(in.peek())) {
                metadata.define((int) in.number(), in.position());
            }
        } else if (in.take('%')) {
            String name = in.name();
            in.skipPast("type");
            types.define(name, text.at(in.position()));
        } else if (in.take('@')) {
            String name = in.name();
            in.expect('=');
            globals.define(name, text.at(in.position()));
        } else if (in.take("define")) {
            int position = in.position();
            in.skipPast("@");
            String name = in.name();
            functions.put(name, position);
            if (FunctionReader.isKernel(text.at(position))) {
                kernels.add(name);
            }
            in.skipPast("\n}");
        } else if (in.take("attributes")) {
            in.expect('#');
            attributeGroups.put((int) in.number(), in.position());
        }
    }
}
