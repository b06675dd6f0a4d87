#pragma once

#include <cstring>
#include <string_view>

namespace terrane {

/// Reads a struct of a library's file format. It is all zeros if it would run past the file's end.
template <class Record>
Record recordAt(std::string_view file, std::size_t offset)
{
    Record record{};
    if (offset <= file.size() && file.size() - offset >= sizeof(record))
        std::memcpy(&record, file.data() + offset, sizeof(record));
    return record;
}

} // namespace terrane
