package org.cruller.backend.ir;

/** What a sub-group that has paused waits for. */
public enum Pause implements Detail {
    /** Until each other sub-group of its work-group has had a turn. */
    FOR_A_TURN,
    /** Until all of them have paused like this, or ended. */
    FOR_THE_GROUP
}
