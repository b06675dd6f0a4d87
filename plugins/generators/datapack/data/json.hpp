#pragma once

#include "formats/pack.hpp"

#include <utility>

namespace terrane::worldgen {

/// A parsed file of a pack.
struct Document {
    /// `file.label` is the full path.
    PackFile file;
    boost::json::value root;

    explicit Document(PackFile source);
};

/// Adds `minecraft:` to an id that has no namespace.
std::string withNamespace(std::string_view id);

/// A value in a document, which must outlive it. Whatever is of the wrong kind or missing throws an error that names
/// the file, the line and the place in the JSON.
class Json {
public:
    explicit Json(const Document& document) : document_(&document), value_(&document.root) {}

    bool isText() const { return value_->is_string(); }
    bool isNumber() const { return value_->is_number(); }
    bool isList() const { return value_->is_array(); }
    bool isObject() const { return value_->is_object(); }
    /// Is equal for two handles of the same place.
    const void* identity() const { return value_; }

    /// Returns nothing if the key is missing, or if this is no object.
    std::optional<Json> find(std::string_view key) const;
    bool has(std::string_view key) const { return find(key).has_value(); }
    Json operator[](std::string_view key) const;
    /// Returns the first of a key's names that is present, for keys that a release has renamed.
    Json either(std::string_view key, std::string_view otherName) const;

    std::vector<Json> list() const;
    /// Takes a lone value as a list of one.
    std::vector<Json> oneOrMany() const { return isList() ? list() : std::vector{*this}; }
    std::vector<std::pair<std::string_view, Json>> entries() const;

    double number() const;
    /// The limits are inclusive.
    double number(double low, double high) const;
    float single() const { return static_cast<float>(number()); }
    int integer(int low = -(1 << 30), int high = 1 << 30) const;
    bool flag() const;
    std::string_view text() const;
    /// Returns a text, a number or a flag as a block's property would spell it.
    std::string spelled() const;
    /// Returns the text with its namespace.
    std::string id() const;
    /// Returns the text's place among some choices.
    std::size_t choice(std::initializer_list<std::string_view> choices) const;

    double numberOr(std::string_view key, double fallback) const;
    int integerOr(std::string_view key, int fallback, int low = -(1 << 30), int high = 1 << 30) const;
    bool flagOr(std::string_view key, bool fallback) const;

    /// Returns the key "type" without `minecraft:`. Any other namespace stays.
    std::string_view type() const;

    /// Returns "FILE:LINE: PLACE".
    std::string where() const;
    template <class... Args>
    [[noreturn]] void fail(std::format_string<Args...> format, Args&&... args) const
    {
        throwError(ErrorCode::Damaged, "{}: {}", where(), std::format(format, std::forward<Args>(args)...));
    }
    /// Describes a type that is not known, and names the mod that it belongs to. `kind` is like "density function".
    std::string describeUnknownType(std::string_view kind, std::span<const std::string_view> known = {}) const;
    [[noreturn]] void failUnknownType(std::string_view kind, std::span<const std::string_view> known = {}) const;

private:
    Json(const Json& parent, const boost::json::value& value) : document_(parent.document_), value_(&value) {}

    const Document* document_;
    const boost::json::value* value_;
};

/// Refuses cycles and absurd nesting among values that refer to each other. Each level of reading holds a `Level`.
class Nesting {
public:
    static constexpr std::size_t maxDepth = 512;

    class Level {
    public:
        Level(Nesting& nesting, const Json& json);
        Level(const Level&) = delete;
        Level& operator=(const Level&) = delete;
        ~Level() { nesting_.open_.pop_back(); }

    private:
        Nesting& nesting_;
    };

private:
    std::vector<Json> open_;
};

} // namespace terrane::worldgen
