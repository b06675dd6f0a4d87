#pragma once

#include <cstring>
#include <string_view>

namespace terrane {

/// Reads a struct from bytes, such as a library's. It is all zeros if it would run past their end.
template <class Record>
Record recordAt(std::string_view file, std::size_t offset)
{
    Record record{};
    if (offset <= file.size() && file.size() - offset >= sizeof(record))
        std::memcpy(&record, file.data() + offset, sizeof(record));
    return record;
}

} // namespace terrane
