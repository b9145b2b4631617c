package org.cruller.runtime.driver;

/** How the rows of an image lie in memory. */
public enum Tiling {
    LINEAR,
    X,
    Y
}
