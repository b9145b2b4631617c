package org.cruller.backend.builtins;

import java.util.ArrayList;
import java.util.List;
import org.cruller.backend.ir.Type;

/** What a function's Itanium-mangled name says that the IR's types do not. */
record Signature(String name, List<Declared> parameters) {
    /**
     * A parameter's type or, if it is a pointer, the type that it points to.
     *
     * @param tag the name of a type that is no number, such as {@code ocl_image2d_ro}; else empty
     */
    record Declared(Type type, boolean signed, String tag) {}

    private static final Declared UNKNOWN = new Declared(Type.VOID, false, "");

    /** A name that is not mangled, such as {@code printf}, gives no parameters. */
    static Signature parse(String symbol) {
        if (!symbol.startsWith("_Z")) {
            return new Signature(symbol, List.of());
        }
        Parser parser = new Parser(symbol);
        String name = parser.identifier();
        List<Declared> parameters = new ArrayList<>();
        while (parser.at < symbol.length()) {
            parameters.add(parser.type());
        }
        return new Signature(name, parameters);
    }

    private static final class Parser {
        private final String symbol;
        private final List<Declared> substitutions = new ArrayList<>();
        private int at = 2;

        Parser(String symbol) {
            this.symbol = symbol;
        }

        Declared type() {
            if (Character.isDigit(peek())) {
                return remember(new Declared(Type.VOID, false, identifier()));
            }
            if (skip("U7_Atomic") || skip("P")) {
                return remember(type());
            }
            if (skip("Dv")) {
                int length = number();
                skip("_");
                Declared element = type();
                return remember(new Declared(new Type.Vector(element.type(), length), element.signed(), ""));
            }
            if (skip("Dh")) {
                return new Declared(Type.F16, true, "");
            }
            if (skip("S")) {
                int index = peek() == '_' ? 0 : number() + 1;
                skip("_");
                return index < substitutions.size() ? substitutions.get(index) : UNKNOWN;
            }
            return skipQualifiers() ? remember(type()) : scalar();
        }

        String identifier() {
            int length = number();
            int start = at;
            at = Math.min(symbol.length(), at + length);
            return symbol.substring(start, at);
        }

        private Declared scalar() {
            char code = peek();
            at++;
            Type type =
                    switch (code) {
                        case 'a', 'c', 'h' -> Type.I8;
                        case 's', 't' -> Type.I16;
                        case 'i', 'j' -> Type.I32;
                        case 'l', 'm' -> Type.I64;
                        case 'f' -> Type.F32;
                        case 'd' -> Type.F64;
                        default -> Type.VOID;
                    };
            return new Declared(type, "htjm".indexOf(code) < 0, "");
        }

        private boolean skipQualifiers() {
            int start = at;
            if (skip("U")) {
                identifier();
            }
            skip("r");
            skip("V");
            skip("K");
            return at > start;
        }

        private Declared remember(Declared declared) {
            substitutions.add(declared);
            return declared;
        }

        private int number() {
            int value = 0;
            for (; Character.isDigit(peek()); at++) {
                value = Math.min(value * 10 + peek() - '0', Short.MAX_VALUE);
            }
            return value;
        }

        private boolean skip(String text) {
            boolean found = symbol.startsWith(text, at);
            at += found ? text.length() : 0;
            return found;
        }

        private char peek() {
            return at < symbol.length() ? symbol.charAt(at) : '\0';
        }
    }
}
