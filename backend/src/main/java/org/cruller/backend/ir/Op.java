package org.cruller.backend.ir;

/**
 * What an instruction does. Arithmetic applies to each element of a vector and is defined for all operands: integers
 * wrap, a shift count is taken modulo the width (or, for an odd width, is limited to it), a division by zero or of
 * {@code MIN} by -1 divides by 1 instead, and a conversion out of range gives some integer.
 */
public enum Op {
    ADD,
    SUB,
    MUL,
    SDIV,
    UDIV,
    SREM,
    UREM,
    AND,
    OR,
    XOR,
    SHL,
    LSHR,
    ASHR,
    SMIN,
    SMAX,
    UMIN,
    UMAX,
    SADD_SAT,
    UADD_SAT,
    SSUB_SAT,
    USUB_SAT,
    ABS,
    /** Leading zeros; the width for zero. */
    CLZ,
    /** Trailing zeros; the width for zero. */
    CTZ,
    POPCOUNT,
    BYTE_SWAP,
    BIT_REVERSE,
    /** {@code (high, low, count)}: the high half of the joined pair after a left shift. */
    FUNNEL_LEFT,
    /** {@code (high, low, count)}: the low half of the joined pair after a right shift. */
    FUNNEL_RIGHT,
    /** The high half of the product of two unsigned i64s. */
    UMUL_HIGH,

    FADD,
    FSUB,
    FMUL,
    FDIV,
    /** C's {@code fmod}. */
    FREM,
    FNEG,
    FABS,
    /** The smaller operand; a NaN loses to a number. */
    FMIN,
    /** The larger operand; a NaN loses to a number. */
    FMAX,
    COPY_SIGN,
    /** A multiply and add that rounds once. */
    FMA,
    /** A multiply and add that may round once or twice. */
    MAD,
    SQRT,
    /** The reciprocal square root, within 2 ulp. */
    RSQRT,
    /** The reciprocal square root of a normal float, to at least 11 bits. */
    RSQRT_ESTIMATE,
    FLOOR,
    CEIL,
    ROUND_TO_ZERO,
    ROUND_TO_EVEN,
    /** The function of glibc's libmvec that a {@link Detail.Name} gives, such as {@code exp}, on floats or doubles. */
    MATH,

    /** Compares integers, pointers or reals by a {@link Comparison}. */
    COMPARE,
    /** {@code (condition, ifTrue, ifFalse)}. */
    SELECT,

    TRUNCATE,
    ZERO_EXTEND,
    SIGN_EXTEND,
    REAL_TRUNCATE,
    REAL_EXTEND,
    REAL_TO_SIGNED,
    REAL_TO_UNSIGNED,
    SIGNED_TO_REAL,
    UNSIGNED_TO_REAL,
    /** The same bits as another type of that size. Also between pointers, and between a pointer and an i64. */
    BITCAST,

    /** A vector of the operands. */
    BUILD,
    /** {@code (vector, index)}. */
    EXTRACT,
    /** {@code (vector, element, index)}. */
    INSERT,

    /** {@code (pointer, i64 bytes)}. */
    OFFSET,
    /** A work-item's own memory, described by a {@link Detail.Allocation}. Stands in the entry block. */
    ALLOCATE(Effect.READS),
    /** A global pointer to the start of the surface at the binding table index in a {@link Detail.Index}. */
    SURFACE,
    /** {@code (pointer)}, with a {@link Detail.Access}. */
    LOAD(Effect.READS),
    /** {@code (pointer, value...)}, with a {@link Detail.Access}. Several values, of one type, lie side by side. */
    STORE(Effect.WRITES),
    /** {@code (pointer, value)} or {@code (pointer, expected, value)} by an {@link Atomic}; gives the old integer. */
    ATOMIC(Effect.WRITES),
    /** Orders this work-item's memory accesses as other work-groups see them. */
    FENCE(Effect.WRITES),
    /** {@code (i32 flags?)}: waits for the whole work-group. Only checks care which memory the flags name. */
    BARRIER(Effect.WRITES),

    /** An i64 about the range, by a {@link WorkItem} detail. */
    WORK_ITEM,
    /** {@code (image)}: the i32 that an {@link ImageField} names. */
    IMAGE_INFO,
    /**
     * {@code (image, i32 sampler, x, y, z)}, at i32s or f32s, with an {@link ImageKind}: a colour of four i32s, whose meaning
     * the channel type gives. It becomes code once the image's format is known.
     */
    READ_IMAGE(Effect.READS),
    /** {@code (image, x, y, z, red, green, blue, alpha)}, all i32s, likewise. */
    WRITE_IMAGE(Effect.WRITES),

    /** The work-item's i32 number in its sub-group. */
    SUB_GROUP_LANE,
    /** The sub-group's i32 number in its work-group. */
    SUB_GROUP_ID,
    /** Orders the memory accesses of a sub-group's work-items. */
    SUB_GROUP_BARRIER(Effect.WRITES),
    /** {@code (value, i32 lane)}: the value of that work-item of the sub-group, counted modulo its full size. */
    SHUFFLE(Effect.READS),
    /** {@code (value)}: the {@link Combiner} over those work-items of the sub-group that are here. */
    REDUCE(Effect.READS),
    /** {@code (value)}: the same, up to and with this one. A shuffle may read it for one that is not here. */
    SCAN(Effect.READS),
    /** {@code (the sub-group's value)}: the {@link Combiner} over what lower sub-groups gave since the last barrier. */
    ACCUMULATE(Effect.WRITES),
    /** The combination of all that was accumulated before the barrier just passed. */
    ACCUMULATED(Effect.READS),

    /**
     * {@code (i32 point, i32 type, ids...)}: a probe, whose type has the bits of {@code ProbeType}. The one that begins a
     * thread's log also takes the three global ids.
     */
    CALC_TIMESTAMP(Effect.WRITES),
    /** {@code (i32 bti, i32 type)}: the thread's profile is complete, and is to go to that surface. */
    STORE_PROFILING(Effect.WRITES),

    /** A variable's value before its first assignment, in a kernel that was built for checks. Else 0. */
    UNDEFINED,

    // The vectorizer makes these. No kernel image holds them.
    /** The i64 address, as the kernel sees it, of the memory region that a {@link Detail.Index} gives. */
    REGION_ADDRESS,
    /** {@code (value)}: keeps it across a barrier, in the slot that a {@link Detail.Index} gives. */
    SAVE(Effect.WRITES),
    /** What was last saved in the slot that a {@link Detail.Index} gives. */
    RESTORE(Effect.READS),
    /** Says that the work-item goes on, after the barrier, in the continuation that a {@link Detail.Index} gives. */
    YIELD(Effect.WRITES),
    /** Lets other sub-groups run, for as long as a {@link Pause} says. */
    PAUSE(Effect.WRITES),
    /** {@code (condition, value...)}: announces the site that a {@link Detail.Index} gives, where the condition holds. */
    CHECK(Effect.WRITES),

    /** Calls the function that a {@link Detail.Name} gives. */
    CALL(Effect.WRITES),
    /** The operand whose place in the targets holds the block that control came from, one place for each block. */
    PHI,

    JUMP(Effect.LEAVES),
    /** {@code (condition)}: to the first target if true, else to the second. The two differ. */
    BRANCH(Effect.LEAVES),
    /** {@code (value?)}. */
    RETURN(Effect.LEAVES);

    /** What an operation does besides computing its result from its operands. */
    public enum Effect {
        NONE,
        READS,
        WRITES,
        LEAVES
    }

    private final Effect effect;

    Op() {
        this(Effect.NONE);
    }

    Op(Effect effect) {
        this.effect = effect;
    }

    public Effect effect() {
        return effect;
    }

    /** Whether the result follows from the operands alone, so that it may be computed anywhere, any number of times. */
    public boolean isPure() {
        return effect == Effect.NONE && this != PHI;
    }

    /** Whether the first operand is an address to read or write. */
    public boolean isAccess() {
        return this == LOAD || this == STORE || this == ATOMIC;
    }

    /** Whether the first operand is an image. */
    public boolean takesImage() {
        return this == IMAGE_INFO || this == READ_IMAGE || this == WRITE_IMAGE;
    }

    /** Whether it depends on which work-items share a sub-group. */
    public boolean isAboutSubGroups() {
        return compareTo(SUB_GROUP_LANE) >= 0 && compareTo(ACCUMULATED) <= 0;
    }

    public boolean isTerminator() {
        return effect == Effect.LEAVES;
    }
}
