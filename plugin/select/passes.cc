#include "select/passes.h"

namespace ra2ise {

void register_select_passes() {}

} // namespace ra2ise
