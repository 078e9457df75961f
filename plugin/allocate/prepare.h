// Bringing RTL into a shape in which choosing places is all that is left to do.
#pragma once

#include "gcc/gcc.h"

namespace ra2ise {

// Gives a pseudo to each scratch and to each operand that would need reloading wherever the other
// operands were, and drops the uses of pseudos that emit no code.
void prepare_operands();

// Defines each pseudo, by a clobber, just before it could first be read without having been set.
// It is then live nowhere before that. Needs live registers, and keeps them up to date.
void define_uninitialised();

} // namespace ra2ise
