#include "datapack/data/json_place.hpp"

#include "formats/pack.hpp"

#include <boost/json/basic_parser_impl.hpp>

#include <ranges>

namespace terrane::worldgen {
namespace {

/// Counts the values that have begun, in the order of the text.
// NOLINTBEGIN(readability-identifier-naming): Boost.JSON names these.
struct ValueCounter {
    static constexpr std::size_t max_object_size = -1, max_array_size = -1, max_key_size = -1, max_string_size = -1;

    std::size_t count = 0;

    bool begun() { return ++count != 0; }
    bool on_object_begin(auto&&... /*unused*/) { return begun(); }
    bool on_array_begin(auto&&... /*unused*/) { return begun(); }
    bool on_string(boost::json::string_view /*text*/, auto&&... /*unused*/) { return begun(); }
    bool on_int64(std::int64_t /*number*/, boost::json::string_view /*text*/, auto& /*error*/) { return begun(); }
    bool on_uint64(std::uint64_t /*number*/, boost::json::string_view /*text*/, auto& /*error*/) { return begun(); }
    bool on_double(double /*number*/, boost::json::string_view /*text*/, auto& /*error*/) { return begun(); }
    bool on_bool(auto&&... /*unused*/) { return begun(); }
    bool on_null(auto&&... /*unused*/) { return begun(); }
    static constexpr auto ignore = [](auto&&... /*unused*/) { return true; };
    static constexpr auto ignoreText = [](boost::json::string_view /*text*/, auto&&... /*unused*/) { return true; };
    static constexpr auto on_document_begin = ignore, on_document_end = ignore, on_object_end = ignore,
                          on_array_end = ignore;
    static constexpr auto on_key_part = ignoreText, on_key = ignoreText, on_string_part = ignoreText,
                          on_number_part = ignoreText, on_comment_part = ignoreText, on_comment = ignoreText;
};
// NOLINTEND(readability-identifier-naming)

/// Returns whether `wanted` lies in or below a value, and then its path. `before` counts the values before it.
// NOLINTNEXTLINE(misc-no-recursion): The parser limits the depth.
bool search(const boost::json::value& value, const boost::json::value& wanted, std::string& path, std::size_t& before)
{
    if (&value == &wanted)
        return true;
    ++before;
    if (const boost::json::object* object = value.if_object())
        for (const auto& item : *object)
            if (search(item.value(), wanted, path, before)) {
                path.insert(0, std::format(".{}", std::string_view(item.key())));
                return true;
            }
    if (const boost::json::array* list = value.if_array())
        for (const auto [index, item] : *list | std::views::enumerate)
            if (search(item, wanted, path, before)) {
                path.insert(0, std::format("[{}]", index));
                return true;
            }
    return false;
}

} // namespace

JsonPlace::JsonPlace(const std::string& bytes, const boost::json::value& root, const boost::json::value& wanted)
{
    constexpr std::size_t longestPath = 160;
    std::size_t before = 0;
    search(root, wanted, path, before);
    if (path.starts_with('.'))
        path.erase(0, 1);
    if (path.size() > longestPath)
        path = "…" + path.substr(std::min(path.find('.', path.size() - longestPath), path.size() - 1) + 1);

    const std::string text = toUtf8(bytes);
    boost::json::basic_parser<ValueCounter> parser(PackFile::jsonOptions());
    for (std::size_t start = 0, end = text.find('\n'); end != std::string::npos; end = text.find('\n', start), ++line) {
        boost::system::error_code error;
        parser.write_some(true, &text[start], end + 1 - start, error);
        if (error || parser.handler().count > before)
            return;
        start = end + 1;
    }
}

} // namespace terrane::worldgen
