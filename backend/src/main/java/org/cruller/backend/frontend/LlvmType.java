package org.cruller.backend.frontend;

import java.util.ArrayList;
import java.util.List;
import org.cruller.backend.ir.Type;

/** One of LLVM's types, laid out as on spir64. */
sealed interface LlvmType {
    /** The distance between two of these in an array. */
    long size();

    int alignment();

    /** A type that the IR has too. */
    record Simple(Type type) implements LlvmType {
        @Override
        public long size() {
            return Math.ceilDiv(type.bytes(), alignment()) * (long) alignment();
        }

        @Override
        public int alignment() {
            int powerOfTwo = Integer.highestOneBit(Math.max(1, 2 * type.bytes() - 1));
            return type instanceof Type.Vector ? powerOfTwo : Math.min(powerOfTwo, Long.BYTES);
        }
    }

    record Array(LlvmType element, long length) implements LlvmType {
        @Override
        public long size() {
            return element.size() * length;
        }

        @Override
        public int alignment() {
            return element.alignment();
        }
    }

    record Struct(List<Member> members, long size, int alignment) implements LlvmType {
        static Struct of(List<LlvmType> fields, boolean packed) {
            List<Member> members = new ArrayList<>();
            long size = 0;
            int widest = 1;
            for (LlvmType field : fields) {
                int alignment = packed ? 1 : field.alignment();
                long offset = Math.ceilDiv(size, alignment) * alignment;
                members.add(new Member(field, offset));
                size = offset + field.size();
                widest = Math.max(widest, alignment);
            }
            return new Struct(members, Math.ceilDiv(size, widest) * widest, widest);
        }
    }

    /** A field or element, and how far into its aggregate it lies. */
    record Member(LlvmType type, long offset) {}

    /** A scalar or vector somewhere inside an aggregate. */
    record Leaf(Type type, long offset) {}

    default Member member(long index) {
        if (this instanceof Struct struct) {
            return struct.members().get((int) index);
        }
        LlvmType element = this instanceof Array array
                ? array.element()
                : new Simple(((Simple) this).type().element());
        return new Member(element, index * element.size());
    }

    /** The IR has no aggregates, so a value of this type becomes one value for each of these. */
    default List<Leaf> leaves() {
        if (this instanceof Simple simple) {
            return List.of(new Leaf(simple.type(), 0));
        }
        long count = this instanceof Array array
                ? array.length()
                : ((Struct) this).members().size();
        List<Leaf> leaves = new ArrayList<>();
        for (long i = 0; i < count; i++) {
            Member member = member(i);
            for (Leaf leaf : member.type().leaves()) {
                leaves.add(new Leaf(leaf.type(), member.offset() + leaf.offset()));
            }
        }
        return leaves;
    }
}
