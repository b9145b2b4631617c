package org.cruller.backend.codegen;

import static org.cruller.backend.codegen.Operand.i32;

import java.util.ArrayList;
import java.util.List;
import java.util.function.IntFunction;
import org.cruller.backend.ir.Type;

/**
 * Turns a row of memory for each lane into a vector for each element, and back. Rows move 16 bytes at a time, and every
 * shuffle stays within 16 bytes of a register, where all processors are quick.
 *
 * @param lanes a multiple of four
 * @param rows works out a lane's address where it is needed, since there are too few registers to keep them all
 */
record Transposer(Code code, Type element, boolean isVolatile, int lanes, IntFunction<Operand> rows) {
    private static final int PIECE_BYTES = 16;

    List<Operand> load(int count) {
        List<Operand> elements = new ArrayList<>();
        int taken = takenAtOnce(count);
        for (int done = 0; done < count; done += taken) {
            // The last piece goes back over some of the one before, so that it is whole.
            int first = Math.min(done, count - taken);
            List<Operand> piece = taken == 1 ? List.of(loadColumn(first)) : loadPiece(first, taken);
            elements.addAll(piece.subList(done - first, taken));
        }
        return elements;
    }

    /** Of lanes that write to one place, the last wins. */
    void store(List<Operand> elements) {
        int taken = takenAtOnce(elements.size());
        int side = side();
        for (int done = 0; done < elements.size(); done += taken) {
            int first = Math.min(done, elements.size() - taken);
            List<Operand> piece = new ArrayList<>(elements.subList(first, first + taken));
            while (taken > 1 && piece.size() < side) {
                piece.add(piece.getLast());
            }
            List<Operand> square = taken == 1 ? piece : transpose(piece);
            for (int lane = 0; lane < lanes; lane++) {
                int start = lane - lane % side;
                Operand holder = square.get(lane % square.size());
                code.store(
                        taken == 1
                                ? code.extract(holder, i32(lane))
                                : code.shuffle(holder, holder, taken, i -> start + i),
                        at(lane, first),
                        isVolatile);
            }
        }
    }

    private int side() {
        return PIECE_BYTES / element.bytes();
    }

    private int takenAtOnce(int count) {
        return element.bits() < Integer.SIZE ? 1 : Math.min(count, side());
    }

    private Operand loadColumn(int index) {
        Operand vector = new Operand(new Type.Vector(element, lanes), "poison");
        for (int lane = 0; lane < lanes; lane++) {
            Operand scalar = code.load(element, at(lane, index), isVolatile);
            vector = code.insert(vector, scalar, lane);
        }
        return vector;
    }

    private List<Operand> loadPiece(int first, int taken) {
        int side = side();
        List<Operand> square = new ArrayList<>();
        for (int remainder = 0; remainder < side; remainder++) {
            List<Operand> parts = new ArrayList<>();
            for (int lane = remainder; lane < lanes; lane += side) {
                Operand part = code.load(new Type.Vector(element, taken), at(lane, first), isVolatile);
                parts.add(taken == side ? part : code.shuffle(part, part, side, i -> i < taken ? i : Code.ANY));
            }
            square.add(code.concatenate(parts));
        }
        return transpose(square);
    }

    /** Transposes the square that each 16 bytes of the vectors make. */
    private List<Operand> transpose(List<Operand> square) {
        int side = square.size();
        int length = square.getFirst().type().length();
        List<Operand> vectors = square;
        for (int round = 1; round < side; round *= 2) {
            List<Operand> next = new ArrayList<>();
            for (int i = 0; i < side; i++) {
                int half = i % 2 * side / 2;
                next.add(code.shuffle(
                        vectors.get(i / 2),
                        vectors.get(i / 2 + side / 2),
                        length,
                        at -> at - at % side + half + at % side / 2 + at % 2 * length));
            }
            vectors = next;
        }
        return vectors;
    }

    private Operand at(int lane, int index) {
        return code.offset(rows.apply(lane), (long) index * element.bytes());
    }
}
