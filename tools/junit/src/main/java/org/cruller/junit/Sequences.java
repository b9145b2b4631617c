package org.cruller.junit;

import java.util.List;
import java.util.function.BiPredicate;
import org.junit.jupiter.api.Assertions;

/** The assertion of order that calls and commands share. */
final class Sequences {
    private Sequences() {}

    static <T> void assertInOrder(List<T> items, List<String> names, BiPredicate<T, String> isNamed, Object shown) {
        int found = 0;
        for (T item : items) {
            found += found < names.size() && isNamed.test(item, names.get(found)) ? 1 : 0;
        }
        if (found < names.size()) {
            Assertions.fail("no " + names.get(found) + " after " + names.subList(0, found) + " in\n" + shown);
        }
    }
}
