package org.cruller.icd;

/** Whether a transfer reads the device's memory or writes it. */
enum Direction {
    READ,
    WRITE
}
