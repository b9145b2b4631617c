package org.cruller.backend.ir;

/** An operand. Constants are equal by content, all other values by identity. */
public sealed interface Value permits Constant, Global, Instruction, Parameter {
    Type type();
}
