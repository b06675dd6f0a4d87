#pragma once

#include "api/services.h"

#include <memory>
#include <string>
#include <vector>

struct LuaStore {
    std::vector<std::shared_ptr<void>> lasting, passing;
    std::string problem;
};

namespace lua {

const LuaServices& services();

} // namespace lua
