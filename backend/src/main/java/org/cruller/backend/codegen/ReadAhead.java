package org.cruller.backend.codegen;

import static java.util.Objects.requireNonNull;
import static org.cruller.backend.codegen.Operand.i32;
import static org.cruller.backend.codegen.Operand.i64;
import static org.cruller.backend.ir.Type.I32;
import static org.cruller.backend.ir.Type.I64;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import org.cruller.backend.ir.Block;
import org.cruller.backend.ir.Instruction;
import org.cruller.backend.ir.Op;
import org.cruller.backend.ir.Type;
import org.cruller.backend.ir.Value;
import org.cruller.backend.vectorize.Divergence;
import org.cruller.backend.vectorize.Overlaps;
import org.cruller.backend.vectorize.Region;
import org.cruller.backend.vectorize.Schedule;
import org.cruller.backend.vectorize.Shape;
import org.cruller.backend.vectorize.VectorKernel;

/**
 * A load that is one of the {@link Streams}. It takes a cache line of each lane's row at a time, and keeps that
 * transposed in a window, where each of the next rounds finds its elements as one vector. Where an outer loop goes over
 * the rows again, the window keeps their first lines.
 */
final class ReadAhead implements Ways.Way {
    private static final int LINE_BYTES = 64;
    private static final int REREAD_BYTES = 256;
    private static final int PREFETCH_BYTES = 128;
    // The windows lie on the host's stack.
    private static final int MOST_BYTES = 48 << 10;

    /**
     * @param start the stream's position at the window's first byte
     * @param filled how many bytes of each row it holds
     * @param served a bit for each lane whose row was in bounds
     */
    private record Window(
            Streams.Stream stream,
            Operand memory,
            int capacity,
            Code.Variable start,
            Code.Variable filled,
            Code.Variable served) {}

    private final Code code;
    private final Values values;
    private final Masks masks;
    private final int lanes;
    private final Map<Instruction, Window> windows = new HashMap<>();
    private final Map<Block, List<Window>> emptiedIn = new HashMap<>();
    private int room;

    ReadAhead(Code code, Values values, VectorKernel kernel, Divergence divergence) {
        this.code = code;
        this.values = values;
        lanes = kernel.lanes();
        masks = new Masks(code, lanes);
        Schedule schedule = divergence.linearization().schedule();
        room = MOST_BYTES / kernel.continuations().size();
        if (lanes < 4 || schedule.loops().all().isEmpty() || room < LINE_BYTES * lanes || kernel.has(Op.PAUSE)) {
            return;
        }
        Overlaps overlaps = kernel.overlaps();
        Streams streams = new Streams(overlaps, divergence);
        for (Block block : schedule.blocks()) {
            for (Instruction instruction : block.instructions()) {
                Streams.Stream stream = isSparse(instruction, overlaps) ? streams.of(instruction) : null;
                if (stream != null) {
                    open(instruction, stream, streams.preheader(stream));
                }
            }
        }
    }

    void enter(Block block) {
        for (Window window : emptiedIn.getOrDefault(block, List.of())) {
            code.set(window.start(), i64(0));
            code.set(window.filled(), i64(0));
            code.set(window.served(), i64(-1));
        }
    }

    @Override
    public boolean suits(Access access) {
        return windows.containsKey(access.instruction())
                && access.bytes() == access.instruction().type().bytes();
    }

    @Override
    public boolean isGamble() {
        return true;
    }

    @Override
    public List<Operand> write(Access access, String otherwise) {
        Window window = requireNonNull(windows.get(access.instruction()));
        Type word = access.element().bits() == Long.SIZE ? I64 : I32;
        Operand position = i64(0);
        for (Map.Entry<Value, Long> term : window.stream().position().entrySet()) {
            Operand value = code.resize(values.strided(term.getKey()).base(), I64, true);
            position = code.add(position, code.multiply(value, term.getValue()));
        }
        String missing = code.newLabel();
        Operand wanted = code.binary("sub", position, code.get(window.start()));
        code.expect(code.compare("ult", wanted, code.get(window.filled())), missing);
        String present = code.newLabel();
        code.jump(present);
        code.begin(missing);
        refill(access, window, word, position, present);
        code.begin(present);
        Operand unserved = code.and(masks.bits(access.mask()), code.not(code.get(window.served())));
        code.expect(code.compare("eq", unserved, 0), otherwise);
        return read(access, window, word, code.binary("sub", position, code.get(window.start())));
    }

    private boolean isSparse(Instruction instruction, Overlaps overlaps) {
        if (instruction.op() != Op.LOAD) {
            return false;
        }
        Region region = overlaps.regionOf(instruction);
        Shape shape = values.shape(instruction.operand(1));
        return !(region instanceof Region.Private || region instanceof Region.Anywhere)
                && (shape.isVarying()
                        || Math.abs(shape.stride()) > 4L * instruction.type().bytes());
    }

    private void open(Instruction load, Streams.Stream stream, Block preheader) {
        int capacity = stream.isReread() && REREAD_BYTES * lanes <= room / 2 ? REREAD_BYTES : LINE_BYTES;
        if (capacity * lanes <= room) {
            room -= capacity * lanes;
            Operand memory = code.prologue().value(Operand.POINTER, "alloca [" + capacity * lanes + " x i8], align 64");
            Window window =
                    new Window(stream, memory, capacity, code.variable(I64), code.variable(I64), code.variable(I64));
            windows.put(load, window);
            emptiedIn.computeIfAbsent(preheader, _ -> new ArrayList<>()).add(window);
        }
    }

    private void refill(Access access, Window window, Type word, Operand position, String done) {
        ScatteredCheck bounds = new ScatteredCheck(code, values, lanes);
        Access.Area area = access.area().cutTo(window.stream().reach(), code);
        ScatteredCheck.Places places = bounds.locate(
                new Access(access.instruction(), area, access.mask(), word, LINE_BYTES / word.bytes(), List.of()));
        Operand filled = code.get(window.filled());
        Operand follows = code.and(
                code.compare("eq", code.binary("sub", position, code.get(window.start())), filled),
                code.compare("ult", filled, window.capacity()));
        Operand kept = code.select(follows, filled, i64(0));
        Operand inside = masks.bits(places.inside());
        code.set(window.start(), code.binary("sub", position, kept));
        code.set(window.filled(), code.add(kept, LINE_BYTES));
        code.set(window.served(), code.and(inside, code.select(follows, code.get(window.served()), i64(-1))));
        code.proceedIf(code.compare("ne", inside, 0), done);
        Operand offsets = code.multiply(places.rows(), places.scale());
        code.call(
                Type.VOID,
                defineFill(word),
                LlvmFile.SAVES_REGISTERS,
                code.offset(window.memory(), code.multiply(kept, lanes)),
                code.offset(access.base(), places.start()),
                RowAccess.spilled(code, code.select(places.inside(), offsets, offsets.like(0))));
        code.jump(done);
    }

    private List<Operand> read(Access access, Window window, Type word, Operand at) {
        boolean narrow = access.bytes() < Integer.BYTES;
        Operand row =
                code.offset(window.memory(), code.multiply(narrow ? code.and(at, i64(-Integer.BYTES)) : at, lanes));
        Type type = new Type.Vector(word, lanes);
        List<Operand> words = new ArrayList<>();
        for (int done = 0; done < access.bytes(); done += word.bytes()) {
            words.add(code.load(type, row, (long) done * lanes));
        }
        if (narrow) {
            Operand shift = code.multiply(code.and(code.resize(at, I32, false), i32(Integer.BYTES - 1)), Byte.SIZE);
            words.set(0, code.binary("lshr", words.getFirst(), code.splat(shift, lanes)));
        }
        List<Operand> elements = new ArrayList<>();
        for (int i = 0; i < access.count(); i++) {
            elements.add(Packing.unpack(code, words, i * access.element().bytes(), access.element()));
        }
        return elements;
    }

    /** Long rows need their own later lines next, and short ones that lie together need the next vector's rows. */
    private Operand prefetchDistance(Code fill, Operand offsets) {
        Operand last = fill.load(I32, offsets, (lanes - 1L) * Integer.BYTES);
        Operand span = fill.binary("sub", last, fill.load(I32, offsets));
        Operand next = fill.binary("udiv", fill.multiply(span, lanes), i32(lanes - 1));
        return fill.select(fill.compare("ult", span, (long) lanes * REREAD_BYTES), next, i32(PREFETCH_BYTES));
    }

    /** Defines the function that transposes a line from each of the offsets into a window, and gives its name. */
    private String defineFill(Type word) {
        String name = "lines.of" + word.bits();
        if (!code.file().claim(name)) {
            return name;
        }
        Operand window = new Operand(Operand.POINTER, "%window");
        Operand base = new Operand(Operand.POINTER, "%base");
        Operand offsets = new Operand(Operand.POINTER, "%offsets");
        Code fill = new Code(code.file());
        Operand ahead = prefetchDistance(fill, offsets);
        int together = Math.clamp(code.file().target().registerBits() / word.bits(), 4, lanes);
        fill.repeat(i64(lanes), together, first -> {
            Operand own = fill.offset(offsets, fill.multiply(first, Integer.BYTES));
            IntFunction<Operand> rows = RowAccess.rows(fill, base, own, I32);
            // There are more rows than the processor can follow by itself.
            for (int lane = 0; lane < together; lane++) {
                fill.prefetch(fill.offset(rows.apply(lane), ahead), false);
            }
            Operand column = fill.offset(window, fill.multiply(first, word.bytes()));
            List<Operand> words = new Transposer(fill, word, false, together, rows).load(LINE_BYTES / word.bytes());
            for (int i = 0; i < words.size(); i++) {
                fill.store(words.get(i), column, (long) i * word.bytes() * lanes);
            }
        });
        fill.statement("ret void");
        fill.define("internal void @" + name, List.of(window, base, offsets), LlvmFile.SAVES_REGISTERS);
        return name;
    }
}
