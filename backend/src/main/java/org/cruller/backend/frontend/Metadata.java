package org.cruller.backend.frontend;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.cruller.backend.ir.IrException;
import org.cruller.backend.ir.SourceLine;

/** A module's numbered metadata nodes, each read when it is asked for. */
final class Metadata {
    private final Cursor text;
    private final Map<Integer, Integer> positions = new HashMap<>();
    private final Map<Integer, String> filesByScope = new HashMap<>();

    Metadata(Cursor text) {
        this.text = text;
    }

    void define(int id, int position) {
        positions.put(id, position);
    }

    /** The place that a {@code DILocation} gives or, if the optimiser has merged it away, the call it came from. */
    SourceLine source(int location) {
        for (int id = location; id >= 0; ) {
            Cursor node = node(id);
            int line = node.numberAfter("line: ", 0);
            if (line > 0) {
                return new SourceLine(file(node.numberAfter("scope: !", -1)), line);
            }
            id = node.numberAfter("inlinedAt: !", -1);
        }
        return SourceLine.UNKNOWN;
    }

    /** A cursor at the first element of a tuple. */
    Cursor tuple(int id) {
        Cursor node = node(id);
        node.skipPast("{");
        return node;
    }

    /** A tuple of strings or of integers, as text. */
    List<String> strings(int id) {
        Cursor in = tuple(id);
        List<String> strings = new ArrayList<>();
        while (!in.take('}')) {
            if (!in.take('!')) {
                in.skipAttribute();
            }
            strings.add(in.name());
            in.take(',');
        }
        return strings;
    }

    private String file(int scope) {
        String name = filesByScope.get(scope);
        if (name == null) {
            Cursor file = node(node(scope).numberAfter("file: !", -1));
            name = file.find("filename: ") ? file.string() : "";
            filesByScope.put(scope, name);
        }
        return name;
    }

    private Cursor node(int id) {
        Integer position = positions.get(id);
        if (position == null) {
            throw new IrException("The LLVM IR lacks metadata node " + id);
        }
        return text.at(position);
    }
}
