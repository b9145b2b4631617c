package org.cruller.backend.frontend;

import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import org.junit.jupiter.api.Test;

class LoopCountTest {
    private static final String MOST = "for (;;) {}\nwhile(x) y();".repeat(LoopCount.MOST_OPTIMISED / 2);

    @Test
    void shouldCountEachFunctionByItself() {
        assertTrue(LoopCount.suitsOptimiser("void a() {" + MOST + "} void b() {" + MOST + "}"));
        assertFalse(LoopCount.suitsOptimiser("void a() {" + MOST + "{ for (;;); }} void b() {}"));
    }

    @Test
    void shouldNotCountCallsWhoseNamesEndLikeALoop() {
        assertTrue(LoopCount.suitsOptimiser("(}{(" + MOST + "wait_for(x); meanwhile (y); }"));
    }
}
