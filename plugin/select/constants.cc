#include "select/constants.h"
namespace ra2ise {
void share_constants() {}
} // namespace ra2ise
