package org.cruller.bench;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.SplittableRandom;

/** The types of a workload's data. A byte is unsigned. */
enum Element {
    BYTE(Byte.BYTES),
    INT(Integer.BYTES),
    FLOAT(Float.BYTES),
    DOUBLE(Double.BYTES);

    final int bytes;

    Element(int bytes) {
        this.bytes = bytes;
    }

    ByteBuffer allocate(int count) {
        return ByteBuffer.allocateDirect(count * bytes).order(ByteOrder.nativeOrder());
    }

    /** Numbers spread evenly from {@code low} up to {@code high}. */
    ByteBuffer random(int count, double low, double high, SplittableRandom random) {
        ByteBuffer data = allocate(count);
        for (int i = 0; i < count; i++) {
            put(data, low + (high - low) * random.nextDouble());
        }
        return data.flip();
    }

    ByteBuffer put(ByteBuffer data, double value) {
        return switch (this) {
            case BYTE -> data.put((byte) (int) value);
            case INT -> data.putInt((int) value);
            case FLOAT -> data.putFloat((float) value);
            case DOUBLE -> data.putDouble(value);
        };
    }

    double get(ByteBuffer data) {
        return switch (this) {
            case BYTE -> Byte.toUnsignedInt(data.get());
            case INT -> data.getInt();
            case FLOAT -> data.getFloat();
            case DOUBLE -> data.getDouble();
        };
    }
}
