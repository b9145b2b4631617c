package org.cruller.intel.gen9;

import org.cruller.runtime.driver.Tiling;

/** The shape of a tile, which is one page unless the image is linear. */
public record Tile(int rowBytes, int rows) {
    public static Tile of(Tiling tiling) {
        return switch (tiling) {
            case LINEAR -> new Tile(1, 1);
            case X -> new Tile(512, 8);
            case Y -> new Tile(128, 32);
        };
    }
}
