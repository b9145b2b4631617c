package org.cruller.backend.codegen;

import java.util.List;

/**
 * Which work-items a vector holds: the ids of its first lane, in each dimension.
 *
 * @param memory the vector's private memory and slots
 */
record Position(List<Operand> group, List<Operand> local, List<Operand> global, Operand memory) {}
