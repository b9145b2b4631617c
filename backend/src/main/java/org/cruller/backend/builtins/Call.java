package org.cruller.backend.builtins;

import java.util.List;
import org.cruller.backend.ir.Type;
import org.cruller.backend.ir.Value;

/** A call of a function that may be a built-in. */
record Call(Signature signature, List<Value> arguments, Type result) {
    /** Says that the program declared a function of its own with a built-in's name and other parameters. */
    static final class NoSuchOverload extends RuntimeException {}

    String name() {
        return signature.name();
    }

    int count() {
        return arguments.size();
    }

    Value argument(int index) {
        return element(arguments, index);
    }

    Signature.Declared declared(int index) {
        return element(signature.parameters(), index);
    }

    /** Whether the first argument, or what it points to, is of a signed type. */
    boolean signed() {
        return declared(0).signed();
    }

    Call with(List<Value> otherArguments, Type otherResult) {
        return new Call(signature, otherArguments, otherResult);
    }

    Call named(String otherName) {
        return new Call(new Signature(otherName, signature.parameters()), arguments, result);
    }

    private static <T> T element(List<T> list, int index) {
        if (index < 0 || index >= list.size()) {
            throw new NoSuchOverload();
        }
        return list.get(index);
    }
}
